package dev.arrowsmith.spark.internal.table.plan;

import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.function.BoundTypes;
import dev.arrowsmith.spark.internal.table.TableCall;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;

/**
 * A call with no table, as Spark's analyzer knows it. {@link TableStrategy} runs it. Its children
 * are its arguments and then, in a {@code LEFT JOIN LATERAL}, the condition that a row must meet.
 */
@SuppressWarnings("serial")
public final class TableGenerator extends JavaExpression<TableCall> implements Generator {
  // Marks the ids by which a condition reads the call's own columns. Spark gives the real columns
  // new ids in a self-join, and would not tell their generator.
  private static final UUID OWN_COLUMN = new UUID(0, 0);

  private final BoundTypes bound;

  public TableGenerator(TableCall call, BoundTypes bound, List<Expression> arguments) {
    super(call, arguments);
    this.bound = bound;
  }

  /** It cannot be bound again, since the query has been resolved against its columns. */
  @Override
  public TypeCheckResult checkInputDataTypes() {
    return bound.check(arguments());
  }

  TableCall call() {
    return details;
  }

  /**
   * Rewrites the children that are evaluated once for each input row, which the condition is not.
   */
  public Expression mapArguments(UnaryOperator<Expression> rewrite) {
    List<Expression> all = new ArrayList<>(Trees.children(this));
    all.subList(0, arguments().size()).replaceAll(rewrite);
    return withNewChildren(Scala.seq(all));
  }

  List<Expression> arguments() {
    return Trees.children(this).subList(0, details.signature().call().parameters().size());
  }

  /**
   * This call without the rows that fail {@code condition}, which reads them as {@code columns}.
   */
  TableGenerator keeping(Expression condition, List<Attribute> columns) {
    List<Expression> all = new ArrayList<>(arguments());
    all.add(replace(condition, columns, ownColumns()));
    return new TableGenerator(details, bound, all);
  }

  /** What a row must meet, reading it as {@code columns}. */
  Expression condition(List<Attribute> columns) {
    return children().size() == arguments().size()
        ? Literal.TrueLiteral()
        : replace(children().last(), ownColumns(), columns);
  }

  private List<Attribute> ownColumns() {
    List<Attribute> columns = new ArrayList<>();
    for (Attribute column : Scala.list(details.newOutput())) {
      columns.add(column.withExprId(new ExprId(columns.size(), OWN_COLUMN)));
    }
    return columns;
  }

  private static Expression replace(Expression in, List<Attribute> old, List<Attribute> fresh) {
    List<ExprId> ids = old.stream().map(Attribute::exprId).toList();
    return Trees.transformUp(
        in,
        e ->
            e instanceof Attribute column && ids.contains(column.exprId())
                ? fresh.get(ids.indexOf(column.exprId()))
                : e);
  }

  @Override
  public AttributeSet references() {
    return super.references().filter(column -> !column.exprId().jvmId().equals(OWN_COLUMN));
  }

  @Override
  public StructType elementSchema() {
    return details.output();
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
    return !details.details().isVolatile() && super.deterministic();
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
    return new TableGenerator(details, bound, children);
  }

  @Override
  public String prettyName() {
    return details.name();
  }
}
