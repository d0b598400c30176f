package dev.arrowsmith.tools.input;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.tools.Catalog;
import dev.arrowsmith.tools.Overload;
import dev.arrowsmith.tools.ToolFailure;
import dev.arrowsmith.tools.ToolRequest;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** How to call one overload in SQL: the columns that it needs, and its constants. */
public final class TrialCall {
  private static final int MOST_SAMPLE_ROWS = 100_000;
  private static final int VARIADIC_ARGUMENTS = 2;
  private static final List<Input> ANY_COLUMNS =
      List.of(
          untyped("id", ValueType.BIGINT),
          untyped("x", ValueType.DOUBLE),
          untyped("s", ValueType.STRING));

  private final SparkSession spark;
  private final Overload overload;
  private final @Nullable Dataset<Row> sample;

  /** A column that the function reads. */
  public record Input(String name, Shape shape) {}

  public TrialCall(SparkSession spark, Overload overload, Optional<String> sampleQuery) {
    this.spark = spark;
    try {
      this.sample = sampleQuery.map(query -> spark.sql(query).limit(MOST_SAMPLE_ROWS)).orElse(null);
      if (sample != null && sample.isEmpty()) {
        throw new IllegalArgumentException("it has no rows");
      }
    } catch (Exception failure) {
      throw new ToolFailure(
          "The sample of " + overload.name() + " failed: " + ToolFailure.explain(failure), failure);
    }
    this.overload = TrialTypes.of(overload, sample == null ? new StructType() : sample.schema());
  }

  /** Starts the active session, in which a value comes back unchanged from its SQL literal. */
  public static SparkSession newSession(SparkSession root) {
    SparkSession spark = root.newSession();
    SparkSession.setActiveSession(spark);
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    spark.conf().set("spark.sql.variable.substitute", false);
    return spark;
  }

  /** The overloads to try. Fails if a sample has no column that any of its function's takes. */
  public static List<Overload> select(SparkSession root, ToolRequest request) {
    List<Overload> overloads = request.select(Catalog.load());
    SparkSession spark = newSession(root);
    Map<String, List<TrialCall>> sampled =
        overloads.stream()
            .filter(overload -> request.sample(overload.name()).isPresent())
            .map(overload -> new TrialCall(spark, overload, request.sample(overload.name())))
            .collect(Collectors.groupingBy(call -> call.overload.name()));
    sampled.forEach(
        (name, calls) -> {
          List<String> wanted =
              calls.stream().flatMap(TrialCall::sampleColumns).distinct().toList();
          if (!wanted.isEmpty() && wanted.stream().noneMatch(calls.get(0)::isSampled)) {
            throw new ToolFailure(
                "The sample of %s has no column that the function takes. Name its columns after %s."
                    .formatted(name, wanted));
          }
        });
    return overloads;
  }

  /** The columns that would be taken from the sample. */
  private Stream<String> sampleColumns() {
    return IntStream.range(0, overload.parameters().size())
        .boxed()
        .flatMap(
            position -> {
              Parameter parameter = overload.parameters().get(position);
              if (overload.tables().contains(position)) {
                List<Input> columns = tableColumns(position);
                return columns.isEmpty()
                    ? Stream.of(requireNonNull(sample).columns())
                    : columns.stream().map(Input::name);
              }
              return parameter.isConstant()
                  ? Stream.of(parameter.name())
                  : inputsAt(position).stream().map(Input::name);
            });
  }

  public SparkSession spark() {
    return spark;
  }

  public Overload overload() {
    return overload;
  }

  /** The columns of a function that takes no table. */
  public List<Input> columns() {
    return IntStream.range(0, overload.parameters().size())
        .filter(position -> !overload.parameters().get(position).isConstant())
        .boxed()
        .flatMap(position -> inputsAt(position).stream())
        .toList();
  }

  /** The columns of the table at {@code position}, or none if they are the sample's. */
  public List<Input> tableColumns(int position) {
    Shape table = shapeAt(position);
    if (table.sql().members().isEmpty()) {
      return sample == null ? ANY_COLUMNS.stream().filter(this::isFree).toList() : List.of();
    }
    return IntStream.range(0, table.sql().members().size())
        .mapToObj(i -> new Input(table.sql().members().get(i).name(), table.member(i)))
        .toList();
  }

  /** The columns to partition a table by: those that {@code @Key} takes, or else one number. */
  public List<Input> keys() {
    ValueType key = overload.key().orElse(ValueType.INT);
    List<ValueType> types =
        key.kind() == ValueType.Kind.STRUCT
            ? key.members().stream().map(ValueType.Member::type).toList()
            : List.of(key);
    return IntStream.range(0, types.size())
        .mapToObj(i -> untyped("_key" + i, types.get(i)))
        .toList();
  }

  /**
   * The sample's values for {@code inputs}, if it has any. A missing one gets an ordinary value.
   */
  public Optional<Dataset<Row>> sampleOf(List<Input> inputs) {
    if (sample == null || (inputs.isEmpty() && !overload.tables().isEmpty())) {
      return Optional.ofNullable(sample);
    }
    if (inputs.stream().noneMatch(input -> isSampled(input.name()))) {
      return Optional.empty();
    }
    return Optional.of(
        sample.selectExpr(
            inputs.stream()
                .map(
                    input ->
                        (isSampled(input.name())
                                ? converted(input)
                                : Literals.ordinary(input.shape()).get(0))
                            + " AS "
                            + Literals.quoted(input.name()))
                .toArray(String[]::new)));
  }

  /** The call, on columns named as in {@link #columns}. */
  public String sql() {
    return sql(input -> Literals.quoted(input.name()), position -> "TABLE(t" + position + ")");
  }

  /** The call, with the given text for each column and for the table at each position. */
  public String sql(Function<Input, String> column, IntFunction<String> table) {
    List<String> arguments = new ArrayList<>();
    for (int position = 0; position < overload.parameters().size(); position++) {
      if (overload.tables().contains(position)) {
        arguments.add(table.apply(position));
      } else if (overload.parameters().get(position).isConstant()) {
        arguments.add(constantAt(position));
      } else {
        inputsAt(position).forEach(input -> arguments.add(column.apply(input)));
      }
    }
    String name =
        overload.name().matches("[a-z]\\w*") ? overload.name() : Literals.quoted(overload.name());
    return name + "(" + String.join(", ", arguments) + ")";
  }

  /**
   * The call on the views {@code t0}, {@code t1}, ..., by their parameters' positions. They are
   * partitioned by {@link #keys}, unless the function's {@code analyze} sees to that.
   */
  public Dataset<Row> onTables() {
    String keys = keys().stream().map(Input::name).collect(joining(", ", " PARTITION BY (", ")"));
    try {
      return spark.sql("SELECT * FROM " + sql(Input::name, i -> "TABLE(t" + i + ")" + keys));
    } catch (Exception refused) {
      try {
        return spark.sql("SELECT * FROM " + sql());
      } catch (Exception alsoRefused) {
        refused.addSuppressed(alsoRefused);
        throw refused;
      }
    }
  }

  /** The sample's first value, or else the default, or else an ordinary value. */
  public String constantAt(int position) {
    Parameter parameter = overload.parameters().get(position);
    Input input = new Input(parameter.name(), shapeAt(position));
    if (sample != null && isSampled(input.name())) {
      return Literals.sql(
          sample.selectExpr(converted(input)).head().get(0), input.shape().sparkType());
    }
    List<String> ordinary = Literals.ordinary(input.shape());
    boolean isText = parameter.type().kind() == ValueType.Kind.STRING;
    // 1 is too often the number that does nothing.
    String made = ordinary.get(isText ? 0 : Math.min(1, ordinary.size() - 1));
    return parameter.defaultSql() != null
        ? parameter.defaultSql()
        : Literals.sql(spark.sql("SELECT " + made).head().get(0), input.shape().sparkType());
  }

  public Shape shapeAt(int position) {
    List<Type> types =
        overload
            .method()
            .map(method -> Catalog.sqlParameterTypes(overload.owner(), method))
            .orElse(List.of());
    boolean aligned = types.size() == overload.parameters().size();
    return new Shape(
        overload.parameters().get(position).type(),
        aligned ? types.get(position) : Object.class,
        overload.conversions());
  }

  private List<Input> inputsAt(int position) {
    Parameter parameter = overload.parameters().get(position);
    return parameter.isVariadic()
        ? IntStream.rangeClosed(1, VARIADIC_ARGUMENTS)
            .mapToObj(i -> new Input(parameter.name() + i, shapeAt(position)))
            .toList()
        : List.of(new Input(parameter.name(), shapeAt(position)));
  }

  /** A function that carries its table's columns refuses one that has the name of its own. */
  private boolean isFree(Input column) {
    return !overload.signature().has(Signature.Trait.CARRIES_COLUMNS)
        || overload.signature().result().members().stream()
            .noneMatch(added -> added.name().equalsIgnoreCase(column.name()));
  }

  private boolean isSampled(String name) {
    return sample != null && Stream.of(sample.columns()).anyMatch(name::equalsIgnoreCase);
  }

  private static String converted(Input input) {
    return "CAST(" + Literals.quoted(input.name()) + " AS " + input.shape().sparkType().sql() + ")";
  }

  private static Input untyped(String name, ValueType type) {
    return new Input(name, new Shape(type, Object.class, List.of()));
  }
}
