package dev.arrowsmith.spark.internal.catalyst;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/**
 * What Catalyst expects of a Scala case class, from the list of a node's parts. An interface cannot
 * override {@code equals} or {@code jsonFields}, so a node hands those to the static methods.
 */
public interface CaseClass extends scala.Product {
  /** What tells two nodes apart. Spark copies a plan by passing these to its public constructor. */
  List<Object> parts();

  @Override
  default int productArity() {
    return parts().size();
  }

  @Override
  default Object productElement(int index) {
    return parts().get(index);
  }

  @Override
  default boolean canEqual(@Nullable Object other) {
    return other != null && other.getClass() == getClass();
  }

  /** The children of a plan, whose last part is its only child or the sequence of them. */
  @SuppressWarnings("unchecked")
  static <T> Seq<T> children(CaseClass plan) {
    List<Object> parts = plan.parts();
    Object last = parts.get(parts.size() - 1);
    return last instanceof Seq<?> several ? (Seq<T>) several : Scala.seqOf((T) last);
  }

  /** The parts of a plan like this one, but with other {@link #children}. */
  static Object[] partsWith(CaseClass plan, Seq<?> children) {
    Object[] parts = plan.parts().toArray();
    parts[parts.length - 1] = parts[parts.length - 1] instanceof Seq ? children : children.head();
    return parts;
  }

  static boolean equal(CaseClass node, @Nullable Object other) {
    return other instanceof CaseClass that
        && node.canEqual(that)
        && node.parts().equals(that.parts());
  }

  /** What {@code toJSON} shows of a node. Spark's own way needs Scala's constructor metadata. */
  static scala.collection.immutable.List<Tuple2<String, org.json4s.JValue>> jsonFields(
      TreeNode<?> node) {
    Tuple2<String, org.json4s.JValue> field =
        node instanceof Expression expression
            ? new Tuple2<>("name", new org.json4s.JString(expression.prettyName()))
            : new Tuple2<>("arguments", new org.json4s.JString(node.argString(Integer.MAX_VALUE)));
    return Scala.seqOf(field).toList();
  }
}
