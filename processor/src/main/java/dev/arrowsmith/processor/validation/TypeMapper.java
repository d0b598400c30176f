package dev.arrowsmith.processor.validation;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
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
  private final Set<String> openRecords = new HashSet<>();
  private int depth;
  private int parts;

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
    // A varargs parameter of bytes is a list of TINYINT arguments, not one BINARY.
    boolean byteArguments = depth == 1 && Members.isVarargs(site);
    Optional<Leaf> leaf = byteArguments ? Optional.empty() : Leaf.of(Context.javaType(type));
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
          : struct(named, declared, path);
    }
    return switch (Context.className(type)) {
      case "java.util.List" -> list(type, arguments.get(0), declared, path);
      case "java.util.Map" -> dictionary(named, declared, path);
      default -> unsupported(type, path);
    };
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
      return fail(Message.DECIMAL_NEEDS_TYPE);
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
      DeclaredType type, @Nullable ValueType declared, String path) {
    TypeElement record = (TypeElement) type.asElement();
    if (type.getTypeArguments().stream().anyMatch(a -> a.getKind() == TypeKind.WILDCARD)) {
      return fail(
          Message.UNSUPPORTED_TYPE, described(type, path), "Replace its wildcards with types.");
    }
    String name = Context.written(type).toString();
    if (!agrees(declared, Kind.STRUCT, type)) {
      return Optional.empty();
    }
    if (!openRecords.add(name)) {
      return fail(Message.RECURSIVE_RECORD, record.getSimpleName());
    }
    int errors = reporter.count();
    List<Component> components = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (RecordComponentElement part : record.getRecordComponents()) {
      String javaName = part.getSimpleName().toString();
      String sqlName = Annotations.sqlName(part, reporter);
      if (!seen.add(sqlName.toLowerCase(Locale.ROOT))) {
        reporter.error(site, Message.DUPLICATE_NAME, record.getSimpleName() + "." + sqlName);
      }
      String within = record.getSimpleName() + "." + javaName;
      mapAnnotated(
              part, context.componentType(type, part), field(declared, sqlName, javaName), within)
          .ifPresent(value -> components.add(new Component(sqlName, javaName, value)));
    }
    openRecords.remove(name);
    if (reporter.count() > errors) {
      return Optional.empty();
    }
    boolean sameFields =
        declared == null
            || (declared.members().size() == components.size()
                && components.stream()
                    .allMatch(c -> field(declared, c.sqlName(), c.javaName()) != null));
    return sameFields
        ? Optional.of(new RecordValue(Context.javaType(type), List.copyOf(components)))
        : fail(Message.SQL_TYPE_MISMATCH, requireNonNull(declared), name);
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
