package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;

/**
 * A method or constructor of the user's that generated code calls to convert a value.
 *
 * @param owner the erased class that declares or inherits it
 * @param erasedTypes its parameter types, by which reflection finds it
 */
public record JavaMember(TypeName owner, String name, List<TypeName> erasedTypes) {
  public boolean isConstructor() {
    return name.equals("<init>");
  }
}
