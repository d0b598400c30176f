package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.runtime.spi.ValueType.Kind;

/** The Java types that hold each kind of SQL type. */
public final class Kinds {
  private Kinds() {}

  /** The Arrow vector of a kind. */
  public static ClassName vector(Kind kind) {
    return ClassName.bestGuess(kind.vectorClass);
  }

  /** The primitive that both Arrow and Spark store a value as, or else {@code Object}. */
  public static TypeName stored(Kind kind) {
    TypeName stored = TypeName.get(kind.storage.javaClass);
    return stored.isBoxedPrimitive() ? stored.unbox() : ClassName.OBJECT;
  }
}
