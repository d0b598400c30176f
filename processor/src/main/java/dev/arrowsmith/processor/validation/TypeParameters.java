package dev.arrowsmith.processor.validation;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.runtime.spi.AnyValue;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** Checks a function's type variables, and gives generated code a class for each. */
final class TypeParameters {
  private static final ClassName ORDERED = ClassName.get(AnyValue.Ordered.class);

  private TypeParameters() {}

  /** Whether a call can decide {@code variable}: it belongs to a method, or to the user's class. */
  static boolean isDecidedByCall(Context context, TypeVariable variable) {
    return variable.asElement() instanceof TypeParameterElement parameter
        && (parameter.getGenericElement() instanceof ExecutableElement
            || parameter.getGenericElement().equals(context.owner()));
  }

  /** A result's value is held as an {@code Object}, so that the runtime can say what is wrong. */
  static ValueModel value(TypeVariable variable, boolean isResult) {
    TypeName java = Context.javaType(variable);
    return new LeafValue(
        isResult ? ClassName.OBJECT : java,
        ValueType.any(variable.asElement().getSimpleName().toString(), java.equals(ORDERED)),
        Leaf.ANY);
  }

  /** {@code type} with a class in place of each variable. */
  static TypeName replaced(TypeName type) {
    if (type instanceof TypeVariableName variable) {
      return variable.bounds().stream().allMatch(ClassName.OBJECT::equals)
          ? ClassName.OBJECT
          : ORDERED;
    } else if (type instanceof ArrayTypeName array) {
      return ArrayTypeName.of(replaced(array.componentType()));
    } else if (type instanceof WildcardTypeName wildcard) {
      return wildcard.lowerBounds().isEmpty()
          ? WildcardTypeName.subtypeOf(replaced(wildcard.upperBounds().get(0)))
          : WildcardTypeName.supertypeOf(replaced(wildcard.lowerBounds().get(0)));
    } else if (type instanceof ParameterizedTypeName generic) {
      List<TypeName> arguments =
          generic.typeArguments().stream().map(TypeParameters::replaced).toList();
      return arguments.equals(generic.typeArguments())
          ? type
          : ParameterizedTypeName.get(generic.rawType(), arguments.toArray(TypeName[]::new));
    }
    return type;
  }

  /** Checks the variables of a method whose parameters use {@code mentioned}. */
  static void check(
      Context context, ExecutableElement method, Stream<ValueType.Variable> mentioned) {
    check(context, method, method, mentioned);
    for (TypeParameterElement own : method.getTypeParameters()) {
      if (!Members.isStatic(method)
          && context.owner().getTypeParameters().stream()
              .anyMatch(outer -> outer.getSimpleName().contentEquals(own.getSimpleName()))) {
        context.reporter().error(method, Message.HIDDEN_VARIABLE, own.getSimpleName());
      }
    }
  }

  /** Checks the variables of the class, of which each overload must use all. */
  static void checkClass(Context context, Element site, List<FunctionModel> overloads) {
    int errors = context.reporter().count();
    for (FunctionModel function : overloads) {
      if (context.reporter().count() == errors) {
        check(context, site, context.owner(), function.variables());
      }
    }
  }

  private static void check(
      Context context, Element site, Parameterizable generic, Stream<ValueType.Variable> used) {
    List<String> mentioned = used.map(ValueType.Variable::name).toList();
    for (TypeParameterElement variable : generic.getTypeParameters()) {
      String name = variable.getSimpleName().toString();
      if (!variable.getBounds().stream().allMatch(bound -> isAllowed(bound, variable))) {
        context.reporter().error(site, Message.BAD_BOUND, name, variable.getBounds());
      } else if (!mentioned.contains(name)) {
        context.reporter().error(site, Message.UNDECIDED_VARIABLE, name);
      }
    }
  }

  private static boolean isAllowed(TypeMirror bound, TypeParameterElement variable) {
    if (!Context.className(bound).equals("java.lang.Comparable")) {
      return Context.className(bound).equals("java.lang.Object");
    }
    return ((DeclaredType) bound)
        .getTypeArguments().stream()
            .map(compared -> compared instanceof WildcardType any ? any.getSuperBound() : compared)
            .anyMatch(
                compared ->
                    compared instanceof TypeVariable own && own.asElement().equals(variable));
  }
}
