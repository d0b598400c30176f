package dev.arrowsmith.purity;

import java.util.Set;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.LabelNode;
import org.apache.xbean.asm9.tree.LdcInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.TypeInsnNode;

/** Sends each instruction to the rule that covers it. */
final class Instructions {
  private final Reachability reachability;
  private final Calls calls;
  private final Constants constants;
  private final Identity identity;
  private final Findings findings;
  private final Handlers handlers;

  Instructions(
      Reachability reachability,
      Calls calls,
      Constants constants,
      Identity identity,
      Findings findings) {
    this.reachability = reachability;
    this.calls = calls;
    this.constants = constants;
    this.identity = identity;
    this.findings = findings;
    this.handlers = new Handlers(findings);
  }

  void check(Reachability.Task task) {
    if (task.body().has(Opcodes.ACC_NATIVE)) {
      findings.obstacle("runs native code", task.trail());
    } else if (task.body().has(Opcodes.ACC_SYNCHRONIZED)) {
      findings.obstacle("takes a lock", task.trail());
    }
    for (AbstractInsnNode instruction : task.instructions()) {
      findings.attempt(task.trail(), () -> check(instruction, task));
    }
  }

  private void check(AbstractInsnNode instruction, Reachability.Task task) {
    Body body = task.body();
    Trail trail = task.trail();
    if (instruction instanceof MethodInsnNode call) {
      calls.check(Call.of(body, call), trail);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      checkDynamic(call, body, trail);
    } else if (instruction instanceof FieldInsnNode access) {
      constants.check(access, task);
      if (access.getOpcode() == Opcodes.PUTFIELD) {
        identity.assign(body.operand(access, 1).types(), body.load(Type.getType(access.desc)));
      }
    } else if (instruction instanceof LdcInsnNode ldc) {
      checkLiteral(ldc.cst, body, trail);
    } else if (instruction instanceof LabelNode label) {
      handlers.check(label, body, trail);
    } else {
      checkOther(instruction, body, trail);
    }
  }

  private void checkOther(AbstractInsnNode instruction, Body body, Trail trail) {
    switch (instruction.getOpcode()) {
      case Opcodes.NEW ->
          reachability.instantiate(body.load(((TypeInsnNode) instruction).desc), trail);
      case Opcodes.MONITORENTER -> throw new Unprovable("takes a lock");
      case Opcodes.IF_ACMPEQ, Opcodes.IF_ACMPNE ->
          identity.compare(body.operand(instruction, 0), body.operand(instruction, 1));
      case Opcodes.ARETURN ->
          identity.assign(
              body.operand(instruction, 0).types(),
              body.load(Type.getReturnType(body.method().desc)));
      case Opcodes.CHECKCAST ->
          identity.assign(
              body.operand(instruction, 0).types(), body.load(((TypeInsnNode) instruction).desc));
      case Opcodes.AASTORE -> {
        if (body.operand(instruction, 0).types().contains(Object[].class)) {
          identity.assign(body.operand(instruction, 2).types(), Object.class);
        }
      }
      default -> {}
    }
  }

  private void checkLiteral(Object literal, Body body, Trail trail) {
    if (literal instanceof Type type && type.getSort() != Type.METHOD) {
      // Enum.valueOf and EnumSet turn an enum's class into its constants.
      Class<?> named = body.load(type);
      if (named.isEnum()) {
        reachability.instantiate(named, trail);
      }
    } else if (!(literal instanceof String || literal instanceof Number)) {
      throw new Unprovable("loads a dynamic constant");
    }
  }

  private void checkDynamic(InvokeDynamicInsnNode call, Body body, Trail trail) {
    String bootstrap = call.bsm.getOwner();
    if (Call.isLambda(call)) {
      checkLambda(call, body, trail);
    } else if (bootstrap.equals("java/lang/invoke/StringConcatFactory")) {
      for (Operand part : Call.arguments(body, call, call.desc, 0)) {
        identity.expose(Identity.Exposure.TEXT, part.types(), trail);
      }
    } else if (!Identity.isRecordMethod(call)
        && !bootstrap.equals("java/lang/runtime/SwitchBootstraps")) {
      throw new Unprovable("makes a dynamic call through " + bootstrap.replace('/', '.'));
    }
  }

  /** A lambda's body counts as called from where the lambda is made. */
  private void checkLambda(InvokeDynamicInsnNode lambda, Body body, Trail trail) {
    Call call = Call.ofLambda(body, lambda);
    calls.check(call, trail);
    reachability.instantiate(body.load(Type.getReturnType(lambda.desc)), trail);
    for (Object extra : lambda.bsmArgs) {
      if (extra instanceof Type marker && marker.getSort() == Type.OBJECT) {
        reachability.instantiate(body.load(marker), trail);
      }
    }
    if (call.isConstructor()) {
      reachability.instantiate(call.owner(), trail);
    }
    Class<?> result =
        call.isConstructor() ? call.owner() : body.load(Type.getReturnType(call.descriptor()));
    identity.assign(Set.of(result), body.load(((Type) lambda.bsmArgs[0]).getReturnType()));
  }
}
