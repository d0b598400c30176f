package dev.arrowsmith.processor.validation;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.SqlName;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.JavaMember;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.StandardForm;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Access;
import dev.arrowsmith.processor.model.ValueModel.Bean;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import dev.arrowsmith.processor.validation.Beans.Property;
import dev.arrowsmith.processor.validation.Beans.Recipe;
import dev.arrowsmith.processor.validation.Converters.Converter;
import dev.arrowsmith.runtime.internal.type.Ddl;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Finds the SQL type of one Java type, or reports why it has none. */
final class TypeMapper {

  private static final int MOST_PARTS = 20_000;

  /** As {@code Encoders.bean} has it. */
  private static final ValueType BEAN_DECIMAL = ValueType.decimal(38, 18);

  static final Set<String> COLLECTIONS =
      Set.of("java.util.List", "java.util.Set", "java.util.Collection");

  /** What a value is for. */
  enum Use {
    /** Handed to the method for one call. */
    ARGUMENT,
    /** Kept beyond a call, so that it cannot be a view. */
    KEPT,
    /** Handed to SQL, so that decimals need a precision as well. */
    RESULT
  }

  private final Context context;
  private final Reporter reporter;
  private final Element site;
  private final Use use;
  private final Set<String> open = new HashSet<>();
  private int depth;
  private int parts;
  private boolean inBean;

  private TypeMapper(Context context, Element site, Use use) {
    this.context = context;
    this.reporter = context.reporter();
    this.site = site;
    this.use = use;
  }

  /**
   * Maps {@code type} as the {@code @SqlType} of {@code site} refines it. Errors point at the site.
   */
  static Optional<ValueModel> map(Context context, Element site, TypeMirror type, Use use) {
    return new TypeMapper(context, site, use).mapAnnotated(site, type, null, "");
  }

  private Optional<ValueModel> mapAnnotated(
      Element element, TypeMirror type, @Nullable ValueType inherited, String path) {
    int errors = reporter.count();
    ValueType declared = Annotations.sqlType(element, site, reporter).orElse(inherited);
    if (reporter.count() > errors) {
      return Optional.empty();
    }
    if (declared != null && declared.kind() != Kind.ARRAY && Members.isVarargs(element)) {
      declared = ValueType.array(declared);
    }
    return mapPart(type, declared, path);
  }

  private Optional<ValueModel> mapPart(TypeMirror type, @Nullable ValueType declared, String path) {
    if (depth >= Ddl.DEEPEST || ++parts > MOST_PARTS) {
      return fail(Message.TYPE_TOO_LARGE, Ddl.DEEPEST, MOST_PARTS);
    }
    depth++;
    try {
      return switch (type.getKind()) {
        case ERROR -> fail(Message.UNRESOLVED_TYPE, type);
        case TYPEVAR -> variable((TypeVariable) type, declared, path);
        case WILDCARD -> {
          TypeMirror bound = ((WildcardType) type).getExtendsBound();
          yield bound == null ? unsupported(type, path) : mapPart(bound, declared, path);
        }
        default -> mapKnown(type, declared, path);
      };
    } finally {
      depth--;
    }
  }

  private Optional<ValueModel> mapKnown(
      TypeMirror type, @Nullable ValueType declared, String path) {
    // Varargs are a list of arguments, even if they are bytes or their array has a converter.
    boolean isVarargs = depth == 1 && Members.isVarargs(site);
    if (!isVarargs && new Converters(context).cover(type, use == Use.RESULT)) {
      return new Converters(context)
          .choose(type, use == Use.RESULT, site)
          .flatMap(converter -> converted(type, converter, declared, path));
    }
    Optional<Leaf> leaf = isVarargs ? Optional.empty() : Leaf.of(Context.javaType(type));
    if (leaf.isPresent()) {
      return leaf(type, leaf.get(), declared);
    }
    if (type instanceof ArrayType array) {
      return list(type, array.getComponentType(), declared, path);
    }
    if (!(type instanceof DeclaredType named)) {
      return unsupported(type, path);
    }
    Element element = named.asElement();
    List<? extends TypeMirror> arguments = named.getTypeArguments();
    if (arguments.size() != ((TypeElement) element).getTypeParameters().size()) {
      return fail(
          Message.UNSUPPORTED_TYPE,
          "The raw type " + described(type, path),
          "Give its type arguments.");
    }
    if (element.getKind() == ElementKind.ENUM || element.getKind() == ElementKind.RECORD) {
      if (!context.requireAccessible(element, site)) {
        return Optional.empty();
      }
      return element.getKind() == ElementKind.ENUM
          ? leaf(type, Leaf.ENUM, declared)
          : struct(named, Optional.empty(), declared, path);
    }
    String className = Context.className(type);
    Optional<StandardForm> form = StandardForm.of(className);
    if (form.isPresent()) {
      return standard(named, form.get(), declared, path);
    } else if (COLLECTIONS.contains(className)) {
      return list(type, arguments.get(0), declared, path);
    } else if (className.equals("java.util.Map")) {
      return dictionary(named, declared, path);
    }
    Optional<Beans> bean = Beans.of(context, named);
    if (bean.isEmpty()) {
      return unsupported(type, path);
    }
    return context.requireAccessible(element, site)
        ? struct(named, bean, declared, path)
        : Optional.empty();
  }

  private Optional<ValueModel> converted(
      TypeMirror type, Converter converter, @Nullable ValueType declared, String path) {
    TypeName java = Context.javaType(type);
    if (type instanceof DeclaredType named && !context.requireAccessible(named.asElement(), site)) {
      return Optional.empty();
    } else if (!open.add(java.toString())) {
      return fail(Message.CYCLIC_CONVERTER, java);
    }
    ExecutableElement method = converter.method();
    Element parameter = method.getParameters().get(0);
    Element annotated = parameter.getAnnotation(SqlType.class) == null ? method : parameter;
    Optional<ValueModel> stored =
        declared == null
            ? mapAnnotated(annotated, converter.stored(), null, converter.toString())
            : mapPart(converter.stored(), declared, path);
    open.remove(java.toString());
    TypeName takes = Context.javaType(use == Use.RESULT ? converter.java() : converter.stored());
    JavaMember member = context.member(converter.listed().asType(), method);
    Conversion call = Conversion.calling(member, takes, java);
    return stored.map(value -> new ConvertedValue(java, boxed(value), call, Optional.empty()));
  }

  /** What is converted may be NULL. */
  private static ValueModel boxed(ValueModel value) {
    return value instanceof LeafValue leaf
        ? new LeafValue(leaf.java().box(), leaf.sql(), leaf.leaf())
        : value;
  }

  private Optional<ValueModel> standard(
      DeclaredType type, StandardForm form, @Nullable ValueType declared, String path) {
    TypeName java = Context.javaType(type);
    TypeMirror held = storedType(context, form, type);
    Optional<ValueModel> stored;
    if (form == StandardForm.OPTIONAL) {
      stored = mapPart(held, declared, path);
    } else if (form == StandardForm.BIG_INTEGER) {
      ValueType sql = declared == null ? ValueType.decimal(Ddl.MOST_DIGITS, 0) : declared;
      stored =
          sql.kind() == Kind.DECIMAL && sql.scale() == 0
              ? leaf(held, Leaf.DECIMAL, use == Use.RESULT ? sql : ValueType.whole(sql.precision()))
              : fail(Message.SQL_TYPE_MISMATCH, sql, java);
    } else {
      Leaf leaf = Leaf.of(Context.javaType(held)).orElseThrow();
      stored = agrees(declared, leaf.sql(), type) ? leaf(held, leaf, declared) : Optional.empty();
    }
    if (stored.flatMap(ValueModel::empty).isPresent()) {
      return fail(Message.UNSUPPORTED_TYPE, described(type, path), "Use one optional, not two.");
    }
    return stored.map(
        value -> {
          Conversion step =
              use == Use.RESULT
                  ? new Conversion(java, form.toStored(), Optional.empty())
                  : new Conversion(value.java(), form.fromStored(), Optional.empty());
          return new ConvertedValue(java, value, step, form.empty());
        });
  }

  static TypeMirror storedType(Context context, StandardForm form, DeclaredType type) {
    return form == StandardForm.OPTIONAL
        ? type.getTypeArguments().get(0)
        : context.elements().getTypeElement(form.stored().getName()).asType();
  }

  private Optional<ValueModel> variable(
      TypeVariable type, @Nullable ValueType declared, String path) {
    if (!TypeParameters.isDecidedByCall(context, type)) {
      return unsupported(type, path);
    }
    return agrees(declared, Kind.ANY, type)
        ? Optional.of(TypeParameters.value(type, use == Use.RESULT))
        : Optional.empty();
  }

  private Optional<ValueModel> leaf(TypeMirror type, Leaf leaf, @Nullable ValueType declared) {
    if (leaf == Leaf.VIEW && use != Use.ARGUMENT) {
      return fail(Message.VIEW_NOT_ALLOWED);
    }
    if (leaf == Leaf.DECIMAL && use == Use.RESULT && declared == null) {
      return inBean ? leaf(type, leaf, BEAN_DECIMAL) : fail(Message.DECIMAL_NEEDS_TYPE);
    }
    ValueType sql = declared == null ? ValueType.of(leaf.sql()) : declared;
    return agrees(declared, leaf.sql(), type)
        ? Optional.of(new LeafValue(Context.javaType(type), sql, leaf))
        : Optional.empty();
  }

  private Optional<ValueModel> list(
      TypeMirror type, TypeMirror element, @Nullable ValueType declared, String path) {
    return agrees(declared, Kind.ARRAY, type)
        ? mapPart(element, member(declared, 0), path)
            .map(
                e ->
                    new ListValue(
                        type instanceof ArrayType
                            ? ArrayTypeName.of(e.java())
                            : Context.javaType(type),
                        e))
        : Optional.empty();
  }

  private Optional<ValueModel> dictionary(
      DeclaredType type, @Nullable ValueType declared, String path) {
    if (!agrees(declared, Kind.MAP, type)) {
      return Optional.empty();
    }
    Optional<ValueModel> key = mapPart(type.getTypeArguments().get(0), member(declared, 0), path);
    Optional<ValueModel> value = mapPart(type.getTypeArguments().get(1), member(declared, 1), path);
    if (key.isPresent() && !key.get().sql().canBeKey()) {
      return fail(Message.BAD_MAP_KEY);
    }
    return key.flatMap(k -> value.map(v -> new MapValue(Context.javaType(type), k, v)));
  }

  private Optional<ValueModel> struct(
      DeclaredType type, Optional<Beans> bean, @Nullable ValueType declared, String path) {
    TypeElement record = (TypeElement) type.asElement();
    if (type.getTypeArguments().stream().anyMatch(a -> a.getKind() == TypeKind.WILDCARD)) {
      return fail(
          Message.UNSUPPORTED_TYPE, described(type, path), "Replace its wildcards with types.");
    }
    String name = Context.written(type).toString();
    if (!agrees(declared, Kind.STRUCT, type)) {
      return Optional.empty();
    }
    if (!open.add(name)) {
      return fail(Message.RECURSIVE_RECORD, record.getSimpleName());
    }
    boolean wasInBean = inBean;
    inBean = bean.isPresent();
    Optional<RecordValue> struct =
        bean.isPresent() ? bean(type, bean.get(), declared) : record(type, declared);
    inBean = wasInBean;
    open.remove(name);
    return struct.flatMap(value -> checked(value, record, declared));
  }

  private Optional<ValueModel> checked(
      RecordValue struct, TypeElement type, @Nullable ValueType declared) {
    Set<String> seen = new HashSet<>();
    for (Component part : struct.components()) {
      if (!seen.add(part.sqlName().toLowerCase(Locale.ROOT))) {
        return fail(Message.DUPLICATE_NAME, type.getSimpleName() + "." + part.sqlName());
      }
    }
    boolean sameFields =
        declared == null
            || (declared.members().size() == struct.components().size()
                && struct.components().stream()
                    .allMatch(c -> field(declared, c.sqlName(), c.otherName()) != null));
    return sameFields
        ? Optional.of(struct)
        : fail(Message.SQL_TYPE_MISMATCH, requireNonNull(declared), struct.java());
  }

  private Optional<RecordValue> record(DeclaredType type, @Nullable ValueType declared) {
    int errors = reporter.count();
    List<Component> components = new ArrayList<>();
    for (RecordComponentElement part : ((TypeElement) type.asElement()).getRecordComponents()) {
      String name = part.getSimpleName().toString();
      String sqlName = Annotations.sqlName(part, reporter);
      String within = type.asElement().getSimpleName() + "." + name;
      mapAnnotated(part, context.componentType(type, part), field(declared, sqlName, name), within)
          .map(value -> new Component(sqlName, name, name, value, Access.GETTER, name))
          .ifPresent(components::add);
    }
    return Optional.of(new RecordValue(Context.javaType(type), components, Optional.empty()))
        .filter(complete -> reporter.count() == errors);
  }

  private Optional<RecordValue> bean(DeclaredType type, Beans bean, @Nullable ValueType declared) {
    Optional<Recipe> recipe = use == Use.RESULT ? Optional.empty() : bean.recipe(site);
    if (use != Use.RESULT && recipe.isEmpty()) {
      return Optional.empty();
    }
    List<Component> components = new ArrayList<>();
    List<JavaMember> members = new ArrayList<>();
    recipe.ifPresent(way -> members.add(context.member(type, way.constructor())));
    for (Property part : recipe.map(Recipe::properties).orElse(bean.readable())) {
      String name = part.name();
      Element named = part.declarationWith(SqlName.class);
      boolean isRenamed = named.getAnnotation(SqlName.class) != null;
      String sqlName = isRenamed ? Annotations.sqlName(named, reporter) : name;
      String other = isRenamed ? name : Names.snakeCase(name);
      String within = type.asElement().getSimpleName() + "." + name;
      Element typed = part.declarationWith(SqlType.class);
      Optional<ValueModel> value =
          mapAnnotated(typed, part.type(), field(declared, sqlName, other), within);
      if (value.isEmpty()) {
        // A class that was never meant as a bean would have an error for most of its getters.
        return Optional.empty();
      }
      String member = part.member().getSimpleName().toString();
      components.add(new Component(sqlName, other, name, value.get(), part.access(), member));
      if (part.member() instanceof ExecutableElement method) {
        members.add(context.member(type, method));
      }
    }
    List<String> taken =
        recipe.stream().flatMap(way -> way.taken().stream()).map(Property::name).toList();
    return Optional.of(
        new RecordValue(Context.javaType(type), components, Optional.of(new Bean(taken, members))));
  }

  private static @Nullable ValueType member(@Nullable ValueType declared, int index) {
    return declared == null ? null : declared.member(index);
  }

  private static @Nullable ValueType field(
      @Nullable ValueType declared, String sqlName, String javaName) {
    return declared == null
        ? null
        : declared.members().stream()
            .filter(m -> m.name().equalsIgnoreCase(sqlName) || m.name().equalsIgnoreCase(javaName))
            .map(ValueType.Member::type)
            .findFirst()
            .orElse(null);
  }

  private boolean agrees(@Nullable ValueType declared, Kind kind, TypeMirror type) {
    if (declared != null && declared.kind() != kind) {
      reporter.error(
          site, SqlType.class, Message.SQL_TYPE_MISMATCH, declared, Context.written(type));
      return false;
    }
    return true;
  }

  private Optional<ValueModel> unsupported(TypeMirror type, String path) {
    return fail(
        Message.UNSUPPORTED_TYPE, described(type, path), Replacements.suggest(type, context));
  }

  private static String described(TypeMirror type, String path) {
    return Context.written(type) + (path.isEmpty() ? "" : " (in " + path + ")");
  }

  private Optional<ValueModel> fail(Message message, Object... arguments) {
    return reporter.fail(site, message, arguments);
  }
}
