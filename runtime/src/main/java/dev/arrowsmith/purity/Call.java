package dev.arrowsmith.purity;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;

/**
 * A method call, or the call that a lambda or method reference stands for.
 *
 * @param operands the receiver, if the method has one, and then the arguments
 */
record Call(
    Body caller,
    AbstractInsnNode instruction,
    int opcode,
    Class<?> owner,
    String name,
    String descriptor,
    List<Operand> operands) {

  static Call of(Body caller, MethodInsnNode call) {
    List<Operand> operands = new ArrayList<>();
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      operands.add(caller.operand(call, 0));
    }
    operands.addAll(arguments(caller, call, call.desc, operands.size()));
    return new Call(
        caller, call, call.getOpcode(), caller.load(call.owner), call.name, call.desc, operands);
  }

  static Call ofLambda(Body caller, InvokeDynamicInsnNode lambda) {
    Handle target = (Handle) lambda.bsmArgs[1];
    Class<?> owner = caller.load(target.getOwner());
    List<Operand> operands = new ArrayList<>();
    if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
      operands.add(Operand.ofType(caller, owner));
    }
    operands.addAll(arguments(caller, lambda, lambda.desc, 0));
    for (Type later : ((Type) lambda.bsmArgs[2]).getArgumentTypes()) {
      operands.add(Operand.ofType(caller, caller.load(later)));
    }
    int opcode =
        switch (target.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKESPECIAL, Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
          default -> Opcodes.INVOKEVIRTUAL;
        };
    return new Call(caller, lambda, opcode, owner, target.getName(), target.getDesc(), operands);
  }

  /** A call that the runtime makes for the function, with arguments known only by their types. */
  static Call to(Body function, Executable target) {
    Class<?> owner = target.getDeclaringClass();
    List<Operand> operands = new ArrayList<>();
    MethodInsnNode call;
    if (target instanceof Method method) {
      call =
          new MethodInsnNode(
              Opcodes.INVOKESTATIC,
              Type.getInternalName(owner),
              method.getName(),
              Type.getMethodDescriptor(method));
    } else {
      call =
          new MethodInsnNode(
              Opcodes.INVOKESPECIAL,
              Type.getInternalName(owner),
              "<init>",
              Type.getConstructorDescriptor((Constructor<?>) target));
      operands.add(Operand.ofType(function, owner));
    }
    Stream.of(target.getParameterTypes())
        .forEach(type -> operands.add(Operand.ofType(function, type)));
    return new Call(function, call, call.getOpcode(), owner, call.name, call.desc, operands);
  }

  static boolean isLambda(InvokeDynamicInsnNode instruction) {
    return instruction.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory");
  }

  static List<Operand> arguments(
      Body caller, AbstractInsnNode instruction, String descriptor, int firstSlot) {
    List<Operand> arguments = new ArrayList<>();
    int slot = firstSlot;
    for (Type type : Type.getArgumentTypes(descriptor)) {
      arguments.add(caller.operand(instruction, slot));
      slot += type.getSize();
    }
    return arguments;
  }

  boolean isStatic() {
    return opcode == Opcodes.INVOKESTATIC;
  }

  boolean isVirtual() {
    return opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
  }

  boolean isConstructor() {
    return name.equals("<init>");
  }

  boolean isDeferred() {
    return instruction instanceof InvokeDynamicInsnNode;
  }

  boolean is(Class<?> type, String... names) {
    return owner == type && List.of(names).contains(name);
  }

  boolean names(Method method) {
    return method.getName().equals(name) && Type.getMethodDescriptor(method).equals(descriptor);
  }

  boolean takes(Class<?> type) {
    return List.of(Type.getArgumentTypes(descriptor)).contains(Type.getType(type));
  }

  Operand argument(int index) {
    return operands.get(isStatic() ? index : index + 1);
  }

  Operand lastOperand() {
    return operands.get(operands.size() - 1);
  }

  /** The call as messages show it, such as {@code String.toLowerCase()}. */
  String describe() {
    String parameters =
        Arrays.stream(Type.getArgumentTypes(descriptor))
            .map(type -> type.getClassName().substring(type.getClassName().lastIndexOf('.') + 1))
            .collect(Collectors.joining(", ", "(", ")"));
    String type = ClassFiles.nameOf(owner);
    return (isConstructor() ? "new " + type : type + "." + name) + parameters;
  }
}
