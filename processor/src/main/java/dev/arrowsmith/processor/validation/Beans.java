package dev.arrowsmith.processor.validation;

import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.ValueModel.Access;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Finds one class's properties as {@code java.beans} does, and a way to build it from them. */
final class Beans {
  /** Their getters are no data. */
  private static final Pattern ENGINES =
      Pattern.compile("(org\\.apache\\.(spark|arrow)|scala|dev\\.arrowsmith\\.runtime)\\..*");

  private static final Pattern UNNAMED = Pattern.compile("arg\\d+");

  /**
   * A property, as it is read or as it is written.
   *
   * @param member the getter, setter or field, or the constructor's parameter
   * @param declarations where its annotations may be
   */
  record Property(
      String name, TypeMirror type, Access access, Element member, List<Element> declarations) {
    Element declarationWith(Class<? extends Annotation> annotation) {
      return declarations.stream()
          .filter(each -> each.getAnnotation(annotation) != null)
          .findFirst()
          .orElse(member);
    }

    private Property through(Access way, Element other, TypeMirror taken) {
      List<Element> all = Stream.concat(declarations.stream(), Stream.of(other)).toList();
      return new Property(name, taken, way, other, all);
    }
  }

  /**
   * A constructor, and the properties that it or a later assignment gives a value.
   *
   * @param taken the properties that it takes, in its own order
   * @param sameTypes how many of those have their getter's type
   */
  record Recipe(
      ExecutableElement constructor,
      List<Property> taken,
      List<Property> properties,
      int sameTypes) {}

  private final Context context;
  private final DeclaredType type;
  private final TypeElement bean;
  private final List<ExecutableElement> methods;
  private final List<VariableElement> fields;
  private final List<Property> readable;

  private Beans(Context context, DeclaredType type) {
    this.context = context;
    this.type = type;
    this.bean = (TypeElement) type.asElement();
    this.methods =
        Members.methods(bean, context.elements()).stream()
            .filter(each -> !Members.isStatic(each) && each.getTypeParameters().isEmpty())
            .toList();
    this.fields =
        Members.hierarchy(bean).stream()
            .flatMap(level -> Members.declaredFields(level).stream())
            .filter(field -> !Members.isStatic(field))
            .toList();
    this.readable = findReadable();
  }

  /** The class as a bean, if it is one. */
  static Optional<Beans> of(Context context, DeclaredType type) {
    List<TypeElement> levels = Members.hierarchy((TypeElement) type.asElement());
    boolean isForeign =
        Stream.of(Iterable.class, Map.class, CharSequence.class)
                .anyMatch(other -> context.isA(type, other.getName()))
            || levels.stream()
                .filter(level -> !level.getQualifiedName().contentEquals("java.lang.Object"))
                .anyMatch(
                    level ->
                        isInJdk(level, context.elements())
                            || ENGINES.matcher(level.getQualifiedName()).matches());
    // A superclass that a later round writes may have properties.
    if (isForeign || levels.get(levels.size() - 1).getSuperclass().getKind() == TypeKind.ERROR) {
      return Optional.empty();
    }
    levels.forEach(context.onBean());
    return Optional.of(new Beans(context, type)).filter(beans -> !beans.readable.isEmpty());
  }

  static boolean isInJdk(Element type, Elements elements) {
    return Optional.ofNullable(elements.getModuleOf(type))
        .filter(module -> module.getQualifiedName().toString().matches("(java|jdk)\\..*"))
        .isPresent();
  }

  /** What a result has, sorted by name. */
  List<Property> readable() {
    return readable;
  }

  private List<Property> findReadable() {
    Map<String, Property> found = new TreeMap<>();
    for (ExecutableElement method : methods) {
      String name = method.getSimpleName().toString();
      boolean asks = name.matches("is.+") && method.getReturnType().getKind() == TypeKind.BOOLEAN;
      boolean gets = name.matches("get(?!(Declaring)?Class$).+") && !Members.isVoid(method);
      if ((asks || gets) && method.getParameters().isEmpty() && is(method, Modifier.PUBLIC)) {
        String property = decapitalized(name.substring(asks ? 2 : 3));
        List<Element> declarations = new ArrayList<>(List.of(method));
        fields.stream().filter(f -> names(nameOf(f), property)).forEach(declarations::add);
        Access access = method.getThrownTypes().isEmpty() ? Access.GETTER : Access.THROWING_GETTER;
        if (asks || !found.containsKey(property)) {
          TypeMirror returned = signature(method).getReturnType();
          found.put(property, new Property(property, returned, access, method, declarations));
        }
      }
    }
    for (VariableElement field : fields) {
      String name = nameOf(field);
      if (is(field, Modifier.PUBLIC)
          && !is(field, Modifier.TRANSIENT)
          && found.values().stream().noneMatch(known -> known.declarations().contains(field))) {
        found.putIfAbsent(
            name, new Property(name, typeOf(field), Access.FIELD, field, List.of(field)));
      }
    }
    return List.copyOf(found.values());
  }

  /** {@code URL} stays as it is. */
  private static String decapitalized(String name) {
    boolean isAcronym =
        name.length() > 1
            && Character.isUpperCase(name.charAt(0))
            && Character.isUpperCase(name.charAt(1));
    return isAcronym ? name : Names.decapitalized(name);
  }

  /**
   * A variable {@code url} has the getter {@code getURL}, and {@code isOpen} has {@code isOpen}.
   */
  private static boolean names(String variable, String property) {
    return variable.equalsIgnoreCase(property)
        || (variable.matches("is\\p{Lu}.*") && variable.substring(2).equalsIgnoreCase(property));
  }

  /** The way that fills the most properties, and of those the one that uses the most setters. */
  Optional<Recipe> recipe(Element site) {
    boolean isInner = bean.getNestingKind().isNested() && !Members.isStatic(bean);
    List<ExecutableElement> constructors =
        ElementFilter.constructorsIn(bean.getEnclosedElements()).stream()
            .filter(each -> context.canCall(each) && !isInner && !is(bean, Modifier.ABSTRACT))
            .toList();
    Comparator<Recipe> order =
        Comparator.<Recipe>comparingInt(each -> -each.properties().size())
            .thenComparingInt(each -> each.taken().size() - each.sameTypes())
            .thenComparingInt(each -> each.taken().size());
    List<Recipe> recipes =
        constructors.stream().flatMap(each -> recipeFor(each).stream()).sorted(order).toList();
    int filled = recipes.isEmpty() ? 0 : recipes.get(0).properties().size();
    if (filled < readable.size()
        && constructors.stream()
            .map(Beans::parameterNames)
            .anyMatch(all -> all.size() > filled && UNNAMED.matcher(all.get(0)).matches())) {
      return context.reporter().fail(site, Message.BEAN_WITHOUT_NAMES, bean.getSimpleName());
    } else if (filled == 0
        || (recipes.size() > 1 && order.compare(recipes.get(0), recipes.get(1)) == 0)) {
      List<String> wanted = readable.stream().map(Property::name).toList();
      return context.reporter().fail(site, Message.UNBUILDABLE_BEAN, bean.getSimpleName(), wanted);
    }
    return Optional.of(recipes.get(0));
  }

  private Optional<Recipe> recipeFor(ExecutableElement constructor) {
    List<String> names = parameterNames(constructor);
    List<Property> taken = new ArrayList<>();
    Map<String, Property> filled = new TreeMap<>();
    int sameTypes = 0;
    for (String name : names) {
      Optional<Property> named =
          readable.stream()
              .filter(each -> names(name, each.name()))
              .max(Comparator.comparing(each -> each.name().equalsIgnoreCase(name)));
      if (named.isEmpty() || filled.containsKey(named.get().name())) {
        return Optional.empty();
      }
      TypeMirror takes = signature(constructor).getParameterTypes().get(taken.size());
      Element parameter = constructor.getParameters().get(taken.size());
      Property property = named.get().through(Access.CONSTRUCTOR, parameter, takes);
      sameTypes += context.types().isSameType(takes, named.get().type()) ? 1 : 0;
      taken.add(property);
      filled.put(property.name(), property);
    }
    for (Property property : readable) {
      assigned(property).ifPresent(way -> filled.putIfAbsent(way.name(), way));
    }
    return Optional.of(new Recipe(constructor, taken, List.copyOf(filled.values()), sameTypes));
  }

  private static List<String> parameterNames(ExecutableElement constructor) {
    return constructor.getAnnotationMirrors().stream()
        .filter(
            each ->
                Context.className(each.getAnnotationType())
                    .equals("java.beans.ConstructorProperties"))
        .flatMap(each -> each.getElementValues().values().stream())
        .map(value -> value.getValue() instanceof List<?> several ? several : List.of(value))
        .filter(names -> names.size() == constructor.getParameters().size())
        .map(names -> names.stream().map(name -> "" + ((AnnotationValue) name).getValue()).toList())
        .findFirst()
        .orElseGet(() -> constructor.getParameters().stream().map(Beans::nameOf).toList());
  }

  /** The property as its setter takes it, or else as its public field does. */
  private Optional<Property> assigned(Property property) {
    List<Property> setters = new ArrayList<>();
    for (ExecutableElement method : methods) {
      String name = nameOf(method);
      if (method.getParameters().size() != 1 || !context.canCall(method)) {
        continue;
      }
      TypeMirror returned = signature(method).getReturnType();
      boolean isFluent = !Members.isVoid(method) && context.types().isSubtype(returned, type);
      if (name.equalsIgnoreCase("set" + property.name())
          || (isFluent && name.equalsIgnoreCase(property.name()))) {
        TypeMirror takes = signature(method).getParameterTypes().get(0);
        Access access = isFluent ? Access.FLUENT_SETTER : Access.SETTER;
        setters.add(property.through(access, method, takes));
      }
    }
    return setters.stream()
        .filter(each -> setters.size() == 1 || wraps(property.type(), each.type()))
        .min(Comparator.comparing(Property::access))
        .or(
            () ->
                ElementFilter.fieldsIn(property.declarations()).stream()
                    .filter(field -> is(field, Modifier.PUBLIC) && !is(field, Modifier.FINAL))
                    .map(field -> property.through(Access.FIELD, field, typeOf(field)))
                    .findFirst());
  }

  /** Whether a getter's type is {@code taken}, or a box or an {@code Optional} of it. */
  private boolean wraps(TypeMirror returned, TypeMirror taken) {
    return Context.javaType(returned).box().equals(Context.javaType(taken).box())
        || (Context.className(returned).equals("java.util.Optional")
            && TableOutputs.elementOf(returned).filter(held -> wraps(held, taken)).isPresent());
  }

  private ExecutableType signature(ExecutableElement member) {
    return (ExecutableType) context.types().asMemberOf(type, member);
  }

  private TypeMirror typeOf(VariableElement field) {
    return context.types().asMemberOf(type, field);
  }

  private static String nameOf(Element element) {
    return element.getSimpleName().toString();
  }

  private static boolean is(Element element, Modifier modifier) {
    return element.getModifiers().contains(modifier);
  }
}
