package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;

/** A call with no table, as Spark's analyzer knows it. {@link TableStrategy} runs it. */
@SuppressWarnings("serial")
final class TableGenerator extends JavaExpression<TableCall> implements Generator {
  TableGenerator(TableCall call, List<Expression> arguments) {
    super(call, arguments);
  }

  TableCall call() {
    return details;
  }

  @Override
  public StructType elementSchema() {
    return (StructType) SparkTypes.of(details.schema());
  }

  @Override
  public DataType dataType() {
    return new ArrayType(elementSchema(), true);
  }

  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  public boolean foldable() {
    return false;
  }

  @Override
  public boolean deterministic() {
    return !details.isVolatile() && super.deterministic();
  }

  @Override
  public boolean supportCodegen() {
    return false;
  }

  @Override
  public scala.collection.IterableOnce<InternalRow> eval(InternalRow row) {
    throw unplanned();
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    throw unplanned();
  }

  private IllegalStateException unplanned() {
    return new IllegalStateException(
        "This session cannot run " + details.name() + ". Call Arrowsmith.register(spark) on it.");
  }

  @Override
  public Seq<scala.Enumeration.Value> nodePatterns() {
    return Scala.seqOf(TreePattern.GENERATOR());
  }

  /** Scala's way to initialize the trait's field, which {@link #nodePatterns} replaces. */
  @Override
  public void org$apache$spark$sql$catalyst$expressions$Generator$_setter_$nodePatterns_$eq(
      Seq<scala.Enumeration.Value> patterns) {}

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new TableGenerator(details, children);
  }

  @Override
  public String prettyName() {
    return details.name();
  }

  @Override
  public String toString() {
    return prettyName() + children().mkString("(", ", ", ")");
  }
}
