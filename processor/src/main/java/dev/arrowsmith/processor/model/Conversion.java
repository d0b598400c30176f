package dev.arrowsmith.processor.model;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.Optional;

/**
 * One step between a Java type and the type that it is stored as, in one direction.
 *
 * @param takes the type of the variable {@code value}, which is never null
 * @param expression converts it. On the way in, it may use {@code field} and {@link #ZONE} too.
 * @param member the user's code that it calls
 */
public record Conversion(TypeName takes, CodeBlock expression, Optional<JavaMember> member) {
  /** The variable that holds the session's time zone wherever values are read. */
  public static final String ZONE = "sessionZone";

  /** The call of a constructor or static method, which gives a {@code result}. */
  public static Conversion calling(JavaMember member, TypeName takes, TypeName result) {
    String creation = result instanceof ParameterizedTypeName ? "new $T<>(value)" : "new $T(value)";
    CodeBlock call =
        member.isConstructor()
            ? CodeBlock.of(creation, member.owner())
            : CodeBlock.of("$T.$N(value)", member.owner(), member.name());
    return new Conversion(takes, call, Optional.of(member));
  }

  public boolean needsZone() {
    return member.isEmpty() && expression.toString().contains(ZONE);
  }
}
