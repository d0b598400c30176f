package dev.arrowsmith.purity.bytecode;

import java.util.Arrays;
import java.util.List;
import org.apache.xbean.asm9.ConstantDynamic;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.InvokeDynamicInsnNode;
import org.apache.xbean.asm9.tree.JumpInsnNode;
import org.apache.xbean.asm9.tree.LdcInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MultiANewArrayInsnNode;

/**
 * How many stack slots an instruction takes and leaves. Spark's ASM comes without the analysis
 * package, which would know.
 */
record StackEffect(int pops, int pushes, boolean pushesReference) {
  /** Descriptors of the conversions and comparisons, from {@code I2L} to {@code DCMPG}. */
  private static final List<String> CONVERSIONS =
      List.of(
          "(I)J (I)F (I)D (J)I (J)F (J)D (F)I (F)J (F)D (D)I (D)J (D)F (I)B (I)C (I)S (JJ)I (FF)I (FF)I (DD)I (DD)I"
              .split(" ", -1));

  /** Covers all but the instructions that only move values: loads, stores, dups and swaps. */
  static StackEffect of(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      return ofCall(call.desc, opcode == Opcodes.INVOKESTATIC ? 0 : 1);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      return ofCall(call.desc, 0);
    } else if (instruction instanceof FieldInsnNode field) {
      boolean reads = opcode == Opcodes.GETSTATIC || opcode == Opcodes.GETFIELD;
      return ofCall(
          reads ? "()" + field.desc : "(" + field.desc + ")V", opcode >= Opcodes.GETFIELD ? 1 : 0);
    } else if (instruction instanceof MultiANewArrayInsnNode array) {
      return new StackEffect(array.dims, 1, true);
    } else if (instruction instanceof LdcInsnNode ldc) {
      return ofConstant(ldc.cst);
    } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.LXOR) {
      return ofArithmetic(opcode);
    } else if (opcode >= Opcodes.I2L && opcode <= Opcodes.DCMPG) {
      return ofCall(CONVERSIONS.get(opcode - Opcodes.I2L), 0);
    } else if (instruction instanceof JumpInsnNode) {
      return ofJump(opcode);
    }
    return ofOther(opcode);
  }

  private static StackEffect ofCall(String descriptor, int receivers) {
    Type result = Type.getReturnType(descriptor);
    int arguments = Arrays.stream(Type.getArgumentTypes(descriptor)).mapToInt(Type::getSize).sum();
    return new StackEffect(receivers + arguments, result.getSize(), result.getSort() >= Type.ARRAY);
  }

  private static StackEffect ofConstant(Object constant) {
    if (constant instanceof ConstantDynamic dynamic) {
      return ofCall("()" + dynamic.getDescriptor(), 0);
    }
    boolean wide = constant instanceof Long || constant instanceof Double;
    return new StackEffect(0, wide ? 2 : 1, !(constant instanceof Number));
  }

  private static StackEffect ofArithmetic(int opcode) {
    // The long and double variants have the odd opcodes.
    int size = 1 + opcode % 2;
    if (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG) {
      return primitive(size, size);
    }
    boolean shifts = opcode >= Opcodes.ISHL && opcode <= Opcodes.LUSHR;
    return primitive(size + (shifts ? 1 : size), size);
  }

  private static StackEffect ofJump(int opcode) {
    if (opcode == Opcodes.JSR) {
      throw new Unprovable("uses bytecode subroutines");
    }
    boolean compares = opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ACMPNE;
    return primitive(opcode == Opcodes.GOTO ? 0 : compares ? 2 : 1, 0);
  }

  private static StackEffect ofOther(int opcode) {
    return switch (opcode) {
      case -1, Opcodes.NOP, Opcodes.IINC, Opcodes.RETURN -> primitive(0, 0);
      case Opcodes.ACONST_NULL, Opcodes.NEW -> new StackEffect(0, 1, true);
      case Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.CHECKCAST -> new StackEffect(1, 1, true);
      case Opcodes.AALOAD -> new StackEffect(2, 1, true);
      case Opcodes.LCONST_0, Opcodes.LCONST_1, Opcodes.DCONST_0, Opcodes.DCONST_1 ->
          primitive(0, 2);
      case Opcodes.LALOAD, Opcodes.DALOAD -> primitive(2, 2);
      case Opcodes.IALOAD, Opcodes.FALOAD, Opcodes.BALOAD, Opcodes.CALOAD, Opcodes.SALOAD ->
          primitive(2, 1);
      case Opcodes.LASTORE, Opcodes.DASTORE -> primitive(4, 0);
      case Opcodes.IASTORE,
          Opcodes.FASTORE,
          Opcodes.AASTORE,
          Opcodes.BASTORE,
          Opcodes.CASTORE,
          Opcodes.SASTORE ->
          primitive(3, 0);
      case Opcodes.POP2, Opcodes.LRETURN, Opcodes.DRETURN -> primitive(2, 0);
      case Opcodes.ARRAYLENGTH, Opcodes.INSTANCEOF -> primitive(1, 1);
      // What is left either pushes a small constant or takes one value: returns, switches, throw.
      default -> opcode <= Opcodes.SIPUSH ? primitive(0, 1) : primitive(1, 0);
    };
  }

  private static StackEffect primitive(int pops, int pushes) {
    return new StackEffect(pops, pushes, false);
  }
}
