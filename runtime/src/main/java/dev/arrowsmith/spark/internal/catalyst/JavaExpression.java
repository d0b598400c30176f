package dev.arrowsmith.spark.internal.catalyst;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.Tuple2;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * An expression that acts like a Scala case class of some details and its children.
 *
 * @param <D> what tells two expressions apart besides their children; a serializable value
 */
@SuppressWarnings("serial") // Plans are serialized only between JVMs that run the same jars.
public abstract class JavaExpression<D> extends Expression implements CaseClass, Serializable {
  protected final D details;
  private final Seq<Expression> children;

  protected JavaExpression(D details, List<? extends Expression> children) {
    this.details = details;
    this.children = Scala.seq(children);
  }

  /** A copy with other children. */
  protected abstract Expression withChildren(List<Expression> newChildren);

  public final Expression child(int index) {
    return children.apply(index);
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public final Seq<Expression> children() {
    return children;
  }

  @Override
  public final Expression withNewChildrenInternal(IndexedSeq<Expression> newChildren) {
    return withChildren(Scala.list(newChildren));
  }

  @Override
  public String toString() {
    return prettyName() + children.mkString("(", ", ", ")");
  }

  @Override
  public final List<Object> parts() {
    return List.of(details, children);
  }

  @Override
  public final scala.collection.immutable.List<Tuple2<String, org.json4s.JValue>> jsonFields() {
    return CaseClass.jsonFields(this);
  }

  @Override
  public final boolean equals(Object other) {
    return CaseClass.equal(this, other);
  }

  @Override
  public final int hashCode() {
    return super.hashCode();
  }
}
