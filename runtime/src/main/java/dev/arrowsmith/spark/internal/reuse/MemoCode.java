package dev.arrowsmith.spark.internal.reuse;

import dev.arrowsmith.spark.internal.catalyst.Codegen;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Writes the code that puts a {@link Memo} in front of a call. */
public final class MemoCode {
  private final CodegenContext context;
  private final String key;
  private final StringBuilder fillKey = new StringBuilder();

  public MemoCode(CodegenContext context) {
    this.context = context;
    this.key = context.freshName("key");
  }

  /** Nested values are left out: walking one costs about as much as most calls on it. */
  public static boolean canBeKey(DataType type) {
    return !(type instanceof ArrayType || type instanceof MapType || type instanceof StructType);
  }

  /** Adds an evaluated argument to the key. */
  public void addArgument(ExprCode value, DataType type, boolean mayBeNull) {
    String kind =
        switch (CodeGenerator.javaType(type)) {
          case "boolean" -> "Boolean";
          case "float" -> "Float";
          case "double" -> "Double";
          case "UTF8String" -> "Text";
          case "byte[]" -> "Binary";
          case "Decimal" -> "Decimal";
          default -> "Long";
        };
    String add = "%s.add%s(%s);\n".formatted(key, kind, value.value());
    fillKey.append(
        mayBeNull
            ? "%1$s.addBoolean(%2$s);\nif (!%2$s) {\n%3$s}\n".formatted(key, value.isNull(), add)
            : add);
  }

  /** Wraps {@code call}, which assigns the declared variables of {@code result}. */
  public String around(String call, ExprCode result, DataType type, String callsSaved) {
    String memoType = Memo.class.getName();
    String memo =
        Codegen.field(context, memoType, "memo", "new " + memoType + "(" + callsSaved + ")");
    String known = context.freshName("known");
    return """
        boolean %1$s = %2$s.isOn();
        Object %3$s = %4$s.MISS;
        if (%1$s) {
          %5$s %6$s = %2$s.key();
          %7$s
          %3$s = %2$s.find();
        }
        if (%3$s != %4$s.MISS) {
          %8$s
        } else {
          %9$s
          if (%1$s) {
            %2$s.put(%10$s);
          }
        }
        """
        .formatted(
            context.freshName("isOn"),
            memo,
            known,
            memoType,
            MemoKey.class.getName(),
            key,
            fillKey,
            Codegen.assignUnboxed(context, result, type, known),
            call,
            Codegen.box(result, type));
  }
}
