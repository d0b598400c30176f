package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.ClassFiles;
import dev.arrowsmith.purity.bytecode.Flow;
import dev.arrowsmith.purity.bytecode.Trail;
import dev.arrowsmith.purity.bytecode.Unprovable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.LabelNode;
import org.apache.xbean.asm9.tree.TryCatchBlockNode;
import org.jspecify.annotations.Nullable;

/**
 * Checks exception handlers. Running out of stack or memory, or failing to link, depends on more
 * than the arguments, so such an {@code Error} must end the call.
 */
final class Handlers {
  private final Findings findings;
  private @Nullable Trail throwingFinally;
  private boolean catches;

  Handlers(Findings findings) {
    this.findings = findings;
  }

  void check(LabelNode label, Body body, Trail trail) {
    for (TryCatchBlockNode block : body.method().tryCatchBlocks) {
      if (!block.handler.equals(label)) {
        continue;
      }
      if (block.type == null) {
        checkFinally(label, body, trail);
      } else if (Exception.class.isAssignableFrom(body.load(block.type))) {
        catches = true;
      } else {
        throw new Unprovable(
            "catches "
                + ClassFiles.nameOf(body.load(block.type))
                + ", which depends on the state of the JVM");
      }
    }
    if (catches && throwingFinally != null) {
      findings.obstacle(
          "catches exceptions, and has a finally block that could throw one in place of an Error",
          throwingFinally);
    }
  }

  /** Every path from the handler must end in a throw. */
  private void checkFinally(LabelNode handler, Body body, Trail trail) {
    Set<AbstractInsnNode> seen = new HashSet<>();
    Deque<AbstractInsnNode> pending = new ArrayDeque<>(List.of(handler));
    while (!pending.isEmpty()) {
      AbstractInsnNode at = pending.pop();
      if (!seen.add(at)) {
        continue;
      }
      if (Flow.returns(at)) {
        throw new Unprovable("leaves a finally block early, which can swallow an Error");
      }
      boolean rethrows =
          at.getOpcode() == Opcodes.ATHROW && body.flow().sources(at, 0).equals(Set.of(handler));
      if (!rethrows && mayThrow(at.getOpcode())) {
        throwingFinally = trail;
      }
      pending.addAll(Flow.jumpTargets(at));
      if (Flow.fallsThrough(at)) {
        pending.add(at.getNext());
      }
    }
  }

  /** Array elements, division, and all from fields and calls to casts. */
  private static boolean mayThrow(int opcode) {
    return (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
        || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
        || (opcode >= Opcodes.IDIV && opcode <= Opcodes.LREM)
        || (opcode >= Opcodes.GETFIELD && opcode < Opcodes.IFNULL);
  }
}
