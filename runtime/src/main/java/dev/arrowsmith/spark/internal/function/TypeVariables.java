package dev.arrowsmith.spark.internal.function;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.AnyValue;
import dev.arrowsmith.runtime.spi.Parameter;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import dev.arrowsmith.runtime.spi.ValueType.Variable;
import dev.arrowsmith.spark.internal.catalyst.SparkTypes;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.internal.generic.ActualType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Collate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** Finds the type of each variable of a signature from the arguments of one call. */
public final class TypeVariables {
  private static final int DIGITS_IN_DOUBLE = 15;
  private static final int DIGITS_IN_FLOAT = 6;

  private final Map<Variable, List<Use>> uses = new LinkedHashMap<>();

  /** A part of an argument that stands where a variable does. */
  private record Use(DataType type, String path, Expression argument) {}

  /**
   * The variables of a call, with those that only its {@code key} decides. The arguments have been
   * cast by then, so a key cannot widen a variable that they have.
   */
  public static Map<String, AnyValue.Type> withKey(
      CallDetails call, Parameter key, Expression value) throws Mismatch {
    TypeVariables found = new TypeVariables();
    found.add(key, value);
    Map<String, AnyValue.Type> all = new HashMap<>(call.variables());
    found.solve(Stream.of(key), call.signature().result()).forEach(all::putIfAbsent);
    for (Variable variable : found.uses.keySet()) {
      DataType bound = (DataType) requireNonNull(all.get(variable.name())).engineType();
      for (Use use : requireNonNull(found.uses.get(variable))) {
        if (!Widening.common(bound, use.type()).equals(Optional.of(bound))) {
          throw new Mismatch(
              "its key is %s, but %s is %s elsewhere. CAST one"
                  .formatted(use.type().sql(), variable.name(), bound.sql()));
        }
      }
    }
    return Map.copyOf(all);
  }

  /** Notes the types that {@code argument} gives to the variables of {@code parameter}. */
  void add(Parameter parameter, Expression argument) throws Mismatch {
    if (parameter.type().contains(Kind.ANY)) {
      add(parameter.type(), new Use(argument.dataType(), parameter.name(), argument));
    }
  }

  /** An argument of another shape is passed over here, and refused by its {@link Coercion}. */
  private void add(ValueType wanted, Use use) throws Mismatch {
    DataType type = use.type();
    if (wanted.variable() != null) {
      uses.computeIfAbsent(wanted.variable(), first -> new ArrayList<>()).add(use);
    } else if (type instanceof UserDefinedType<?> custom) {
      add(wanted, new Use(Coercion.underlying(custom, wanted), use.path(), use.argument()));
    } else if (SparkTypes.kindOf(type).equals(Optional.of(wanted.kind()))) {
      for (int i = 0; i < wanted.members().size(); i++) {
        Member member = wanted.members().get(i);
        int source =
            type instanceof StructType struct
                ? Coercion.position(List.of(struct.fieldNames()), member, use.path(), "field")
                : i;
        String path = use.path() + "." + member.name();
        add(member.type(), new Use(SparkTypes.member(type, source), path, use.argument()));
      }
    }
  }

  /** The type of each variable of {@code parameters}. One that only NULLs have met is VOID. */
  Map<String, AnyValue.Type> solve(Stream<Parameter> parameters, ValueType result) throws Mismatch {
    parameters
        .flatMap(parameter -> parameter.type().variables())
        .forEach(variable -> uses.putIfAbsent(variable, List.of()));
    Map<String, AnyValue.Type> types = new HashMap<>();
    for (Map.Entry<Variable, List<Use>> entry : uses.entrySet()) {
      Variable variable = entry.getKey();
      DataType type = commonType(variable, entry.getValue());
      ActualType actual = new ActualType(type, SQLConf.get().sessionLocalTimeZone());
      if (variable.isOrdered() && !actual.hasOrder()) {
        throw new Mismatch(
            "%s must have an order, and %s has none".formatted(variable.name(), type.sql()));
      }
      types.put(variable.name(), actual);
    }
    requireKeys(result.bind(types));
    return Map.copyOf(types);
  }

  private static void requireKeys(ValueType result) throws Mismatch {
    if (result.kind() == Kind.MAP && result.member(0).contains(Kind.ANY)) {
      DataType key = SparkTypes.of(result.member(0));
      if (TypeUtils.checkForMapKeyType(key).isFailure()) {
        throw new Mismatch("it returns a map, whose keys cannot be " + key.sql());
      }
    }
    for (Member member : result.members()) {
      requireKeys(member.type());
    }
  }

  private static DataType commonType(Variable variable, List<Use> all) throws Mismatch {
    boolean namesCollation = all.stream().anyMatch(use -> use.argument() instanceof Collate);
    DataType common = DataTypes.NullType;
    boolean allYield = true;
    for (Use use : all.stream().sorted(Comparator.comparing(TypeVariables::isLiteral)).toList()) {
      boolean earlierYield = allYield;
      boolean yields = namesCollation || isLiteral(use);
      DataType earlier = common;
      common =
          Widening.common(
                  earlier,
                  use.type(),
                  (a, b) ->
                      yields && standsFor(b, a)
                          ? Optional.of(a)
                          : earlierYield && standsFor(a, b)
                              ? Optional.of(b)
                              : Widening.commonLeaf(a, b))
              .orElseThrow(
                  () ->
                      new Mismatch(
                          "%s is %s, but %s is %s elsewhere, and no type holds both without loss. CAST one"
                              .formatted(
                                  use.path(), use.type().sql(), variable.name(), earlier.sql())));
      allYield &= yields || use.type() instanceof NullType;
    }
    return common;
  }

  private static boolean isLiteral(Use use) {
    return use.argument().foldable()
        && !Trees.contains(
            use.argument(), e -> e instanceof Cast && e.dataType() instanceof DecimalType);
  }

  /** SQL writes {@code 'a'} for text of any collation, and {@code 0.5} for a floating number. */
  private static boolean standsFor(DataType literal, DataType other) {
    if (literal instanceof DecimalType decimal) {
      return (other instanceof DoubleType && decimal.precision() <= DIGITS_IN_DOUBLE)
          || (other instanceof FloatType && decimal.precision() <= DIGITS_IN_FLOAT);
    }
    return literal.equals(DataTypes.StringType) && other.getClass() == StringType.class;
  }
}
