package dev.arrowsmith.spark.internal.catalyst;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.jspecify.annotations.Nullable;

/** An expression that reshapes one stored value in plain Java, and hides itself in names. */
@SuppressWarnings("serial")
public abstract class ValueConversion<D> extends ChildWrapper<D> {
  protected ValueConversion(D details, Expression child) {
    super(details, child);
  }

  /** Converts a value that is not NULL. */
  public abstract @Nullable Object convert(Object value);

  @Override
  public final boolean foldable() {
    return child(0).foldable();
  }

  @Override
  public final @Nullable Object eval(InternalRow row) {
    Object value = child(0).eval(row);
    return value == null ? null : convert(value);
  }

  @Override
  public final ExprCode doGenCode(CodegenContext context, ExprCode result) {
    ExprCode input = child(0).genCode(context);
    String self = context.addReferenceObj("conversion", this, Codegen.name(ValueConversion.class));
    String converted = "%s ? null : %s.convert(%s)".formatted(input.isNull(), self, input.value());
    return Codegen.with(
        result, input.code() + "\n" + Codegen.unbox(context, result, dataType(), converted));
  }
}
