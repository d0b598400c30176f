package dev.arrowsmith.spark.internal.catalyst;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.unsafe.Platform;
import scala.Option;
import scala.PartialFunction;
import scala.PartialFunction$;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Converts between Java's collections and functions and Scala's. */
public final class Scala {
  private Scala() {}

  public static <T> Seq<T> seq(Collection<? extends T> values) {
    return scala.jdk.javaapi.CollectionConverters.asScala(new ArrayList<T>(values)).toVector();
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <T> Seq<T> seqOf(T... values) {
    return seq(Arrays.asList(values));
  }

  public static <T> List<T> list(scala.collection.Iterable<? extends T> values) {
    List<T> list = new ArrayList<>();
    values.foreach(list::add);
    return Collections.unmodifiableList(list);
  }

  public static <T> Seq<T> append(Seq<? extends T> values, T last) {
    return concat(values, List.of(last));
  }

  public static <T> Seq<T> concat(Seq<? extends T> values, Collection<? extends T> more) {
    List<T> all = new ArrayList<>(list(values));
    all.addAll(more);
    return seq(all);
  }

  public static <K, V> scala.collection.immutable.Map<K, V> map(Map<K, V> values) {
    return scala.collection.immutable.Map.from(
        scala.jdk.javaapi.CollectionConverters.asScala(values));
  }

  public static <T> Optional<T> optional(Option<T> value) {
    return scala.jdk.javaapi.OptionConverters.toJava(value);
  }

  /** A rule for {@code transform} and its kin. Return the argument to leave a node as it is. */
  public static <T> PartialFunction<T, T> rule(UnaryOperator<T> rewrite) {
    return PartialFunction$.MODULE$.fromFunction(rewrite::apply);
  }

  public static <T> ClassTag<T> tag(Class<T> type) {
    return ClassTag$.MODULE$.apply(type);
  }

  /** Throws a checked exception undeclared, as Scala does. Write {@code throw Scala.raise(e)}. */
  public static RuntimeException raise(Throwable failure) {
    Platform.throwException(failure);
    return new IllegalStateException(failure);
  }
}
