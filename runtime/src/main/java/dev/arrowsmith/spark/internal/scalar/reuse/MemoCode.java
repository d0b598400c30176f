package dev.arrowsmith.spark.internal.scalar.reuse;

import dev.arrowsmith.spark.internal.catalyst.Codegen;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.UserDefinedType;

/** Writes the code that puts a {@link Memo} in front of a call. */
public final class MemoCode {
  /** For each Java type in Spark's code, the method of {@link MemoKey} that takes it. */
  private static final Map<String, String> KINDS =
      Map.of(
          "boolean", "Boolean",
          "byte", "Long",
          "short", "Long",
          "int", "Long",
          "long", "Long",
          "float", "Float",
          "double", "Double",
          "UTF8String", "Text",
          "byte[]", "Binary",
          "Decimal", "Decimal");

  private final CodegenContext context;
  private final String key;
  private final StringBuilder fillKey = new StringBuilder();

  public MemoCode(CodegenContext context) {
    this.context = context;
    this.key = context.freshName("key");
  }

  /** Nested values are left out: walking one costs about as much as most calls on it. */
  public static boolean canBeKey(DataType type) {
    return !(type instanceof UserDefinedType) && KINDS.containsKey(CodeGenerator.javaType(type));
  }

  /** Adds an evaluated argument to the key. */
  public void addArgument(ExprCode value, DataType type, boolean mayBeNull) {
    String kind = KINDS.get(CodeGenerator.javaType(type));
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
