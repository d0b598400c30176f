package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.Body;
import dev.arrowsmith.purity.bytecode.Flow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.IincInsnNode;
import org.apache.xbean.asm9.tree.LabelNode;
import org.apache.xbean.asm9.tree.MethodNode;
import org.apache.xbean.asm9.tree.TryCatchBlockNode;
import org.apache.xbean.asm9.tree.VarInsnNode;

/**
 * Splits a static initializer into runs of instructions that share no value, local variable or
 * branch. A constant then depends only on the runs that touch it, and a logger or counter declared
 * beside it does not matter.
 */
final class InitializerSlices {
  private InitializerSlices() {}

  static List<List<AbstractInsnNode>> of(Body initializer) {
    List<AbstractInsnNode> code = initializer.instructions();
    BitSet joined = joinedToPrevious(initializer.method(), code);
    List<List<AbstractInsnNode>> statements = new ArrayList<>();
    int start = 0;
    for (int i = 1; i <= code.size(); i++) {
      if (i == code.size()
          || (!joined.get(i) && initializer.flow().hasEmptyStackBefore(code.get(i)))) {
        statements.add(code.subList(start, i));
        start = i;
      }
    }
    return statements;
  }

  private static BitSet joinedToPrevious(MethodNode method, List<AbstractInsnNode> code) {
    BitSet joined = new BitSet();
    Map<Integer, Integer> firstAccess = new HashMap<>();
    for (int i = 0; i < code.size(); i++) {
      AbstractInsnNode instruction = code.get(i);
      for (LabelNode label : Flow.jumpTargets(instruction)) {
        int target = method.instructions.indexOf(label);
        joined.set(Math.min(i, target) + 1, Math.max(i + 1, target));
      }
      int variable =
          instruction instanceof VarInsnNode access
              ? access.var
              : instruction instanceof IincInsnNode increment ? increment.var : -1;
      if (variable >= 0) {
        firstAccess.putIfAbsent(variable, i);
        joined.set(firstAccess.getOrDefault(variable, i) + 1, i + 1);
      }
      // An early return decides whether all that follows runs.
      if (instruction.getOpcode() == Opcodes.RETURN) {
        joined.set(i + 1, code.size());
      }
    }
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      int start = method.instructions.indexOf(block.start);
      int end = method.instructions.indexOf(block.end);
      int handler = method.instructions.indexOf(block.handler);
      joined.set(Math.min(start, handler) + 1, Math.max(end, handler + 1));
    }
    return joined;
  }
}
