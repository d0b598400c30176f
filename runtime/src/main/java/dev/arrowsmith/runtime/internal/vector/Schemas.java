package dev.arrowsmith.runtime.internal.vector;

import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.internal.NameMatching;
import dev.arrowsmith.runtime.internal.type.Ddl;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** The columns of a table, as a struct type and as an Arrow schema. */
public final class Schemas {
  private Schemas() {}

  public static Schema toArrow(ValueType columns) {
    return toArrow(columns, ArrowFields.UTC);
  }

  public static Schema toArrow(ValueType columns, ZoneId zone) {
    return new Schema(
        columns.members().stream().map(c -> ArrowFields.of(c.name(), c.type(), zone)).toList());
  }

  /**
   * The output that {@code analysis} gives a function.
   *
   * @throws IllegalArgumentException with what is wrong with it
   */
  public static ValueType of(Analysis analysis, TableSignature signature) {
    ValueType columns =
        analysis
            .ddl()
            .map(Ddl::columns)
            .orElseGet(() -> ofFields(analysis.schema().orElseThrow().getFields()));
    ValueType declared = signature.staticSchema().orElse(columns);
    if (columns.members().isEmpty() && !signature.carriesColumns()) {
      throw new IllegalArgumentException("the schema has no columns");
    } else if (signature.tables().isEmpty()
        && (analysis.isSinglePartition()
            || !analysis.partitioning().isEmpty()
            || !analysis.ordering().isEmpty())) {
      throw new IllegalArgumentException(
          "it asks for a partitioning or an order, but the function takes no table. Remove partitionBy, orderBy and singlePartition, or add an @InputTable parameter");
    } else if (!toArrow(declared).equals(toArrow(columns))) {
      throw new IllegalArgumentException(
          "the schema is %s, but the function emits %s"
              .formatted(TableSignature.describe(columns), TableSignature.describe(declared)));
    }
    return declared;
  }

  /** An array's element, a map's key and value, or a struct's fields. */
  public static List<Field> members(Field field) {
    return (field.getType() instanceof ArrowType.Map ? field.getChildren().get(0) : field)
        .getChildren();
  }

  /** The failure for a NULL at {@code path} in output whose schema does not allow one there. */
  public static FunctionException forbiddenNull(CallSite site, String path) {
    return site.misuse(
        "emitted NULL in the column "
            + path
            + ", which is NOT NULL in its schema. Emit a value, or declare a nullable column in analyze or with @SqlType");
  }

  public static ValueType ofFields(List<Field> fields) {
    return ValueType.struct(
        fields.stream().map(f -> ValueType.field(f.getName(), typeOf(f))).toArray(Member[]::new));
  }

  private static ValueType typeOf(Field field) {
    List<Field> children = field.getChildren();
    Stream<ValueType> candidates;
    if (field.getType() instanceof ArrowType.Decimal decimal) {
      candidates = Stream.of(Ddl.decimal(decimal.getPrecision(), decimal.getScale()));
    } else if (field.getType() instanceof ArrowType.Map) {
      ValueType entry = typeOf(children.get(0));
      candidates = Stream.of(ValueType.map(entry.member(0), entry.member(1)));
    } else if (field.getType() instanceof ArrowType.List) {
      candidates = Stream.of(ValueType.array(typeOf(children.get(0))));
    } else if (ArrowFields.isVariant(field)) {
      candidates = Stream.of(ValueType.VARIANT);
    } else if (field.getType() instanceof ArrowType.Struct) {
      candidates = Stream.of(Ddl.withDistinctFields(ofFields(children)));
    } else {
      candidates =
          Stream.of(Kind.values())
              .filter(kind -> kind != Kind.ANY)
              .map(kind -> new ValueType(kind, 0, 0, List.of()));
    }
    return candidates
        .filter(type -> ArrowFields.stores(field, type))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("the Arrow field " + field + " has no SQL type"));
  }

  /**
   * Whether {@code names} are those of {@code members} in order, which spares a search for each.
   */
  public static boolean hasNames(List<Member> members, List<String> names) {
    return names.equals(members.stream().map(Member::name).toList());
  }

  /** The position of a {@code noun}, such as a field, that {@code owner} must have. */
  public static int required(List<String> names, Member member, String owner, String noun) {
    int position = position(names, member);
    if (position < 0) {
      throw new IllegalArgumentException(
          "%s must have exactly one %s %s, but has %s"
              .formatted(owner, noun, member.name(), names));
    }
    return position;
  }

  /** The position of {@code column} among {@code names}, or -1 if it is missing or ambiguous. */
  public static int position(List<String> names, Member column) {
    int[] found = NameMatching.find(names, column.name(), column.javaName(), true);
    if (found.length == 0) {
      found = NameMatching.find(names, column.name(), column.javaName(), false);
    }
    return found.length == 1 ? found[0] : -1;
  }
}
