package dev.arrowsmith.spark.internal.catalyst;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Tuple2;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A logical node that acts like a Scala case class of its arguments, children last. */
@SuppressWarnings("serial") // Plans are serialized only between JVMs that run the same jars.
public abstract class JavaPlan extends LogicalPlan implements CaseClass, Serializable {
  @Override
  public final Seq<LogicalPlan> children() {
    return CaseClass.children(this);
  }

  @Override
  public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
    return makeCopy(CaseClass.partsWith(this, children));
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
