package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.spark.internal.catalyst.Codegen;
import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** One field of the scratch instance, as the {@link ScratchStep} just before has left it. */
@SuppressWarnings("serial")
final class ScratchField extends JavaExpression<Scratch> {
  private final int index;

  ScratchField(Scratch scratch, int index) {
    // The literal only tells the fields of one scratch apart.
    super(scratch, List.of(new Literal(index, DataTypes.IntegerType)));
    this.index = index;
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    return details.invoke("field" + index);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String source =
        "%s %s = %s.field%s();"
            .formatted(
                CodeGenerator.javaType(dataType()),
                result.value(),
                details.variable(context),
                index);
    return new ExprCode(Codegen.block(source), FalseLiteral$.MODULE$, result.value());
  }

  @Override
  public DataType dataType() {
    return SparkTypes.of(details.fields().get(index).type());
  }

  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new ScratchField(details, index);
  }

  @Override
  public String toString() {
    return details.call().name() + "." + details.fields().get(index).name();
  }
}
