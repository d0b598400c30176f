package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Tuple2;

/** A logical node that acts like a Scala case class of its constructor's arguments. */
@SuppressWarnings("serial") // Plans are serialized only between JVMs that run the same jars.
abstract class JavaPlan extends LogicalPlan implements Serializable {
  /** The arguments of the public constructor, through which Spark copies the node. */
  abstract List<Object> parts();

  @Override
  public final int productArity() {
    return parts().size();
  }

  @Override
  public final Object productElement(int index) {
    return parts().get(index);
  }

  /** Spark's own version needs Scala's constructor metadata. */
  @Override
  public final scala.collection.immutable.List<Tuple2<String, org.json4s.JValue>> jsonFields() {
    return Scala.<Tuple2<String, org.json4s.JValue>>seqOf().toList();
  }

  @Override
  public final boolean canEqual(Object other) {
    return other != null && other.getClass() == getClass();
  }

  @Override
  public final boolean equals(Object other) {
    return other instanceof JavaPlan that && canEqual(that) && parts().equals(that.parts());
  }

  @Override
  public final int hashCode() {
    return super.hashCode();
  }
}
