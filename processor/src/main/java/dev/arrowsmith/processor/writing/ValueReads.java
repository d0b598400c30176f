package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Writes expressions that read Java values. Records, lists and maps are put together here; a
 * subclass names the calls that reach their parts in Arrow's form or in Spark's.
 */
abstract class ValueReads {
  static final CodeBlock FIELD = Syntax.name("field");

  private final GeneratedClass target;

  /**
   * Expressions for where a value is.
   *
   * @param type for Spark's form, the value's Spark type
   */
  record Slot(CodeBlock container, CodeBlock index, CodeBlock type) {}

  ValueReads(GeneratedClass target) {
    this.target = target;
  }

  abstract CodeBlock isNull(Slot slot);

  /** Reads a slot that is not NULL. {@code field} is an expression that names it in messages. */
  abstract CodeBlock present(ValueModel value, Slot slot, CodeBlock field);

  /** Declares the parameters that locate {@code nested}, and unless it is a record its size. */
  abstract void open(MethodSpec.Builder method, ValueModel nested);

  /** After {@link #open}: a record's component, or a member of element or entry {@code i}. */
  abstract Slot part(ValueModel nested, int member);

  final CodeBlock read(ValueModel value, Slot slot, boolean mayBeNull, CodeBlock field) {
    return mayBeNull
        ? nullable(value, slot, field, at -> present(value, at, field))
        : present(value, slot, field);
  }

  /** Reads a slot that may be NULL: null for a reference, and an error for a primitive. */
  final CodeBlock nullable(
      ValueModel value, Slot slot, CodeBlock field, Function<Slot, CodeBlock> present) {
    if (!value.java().isPrimitive()) {
      return CodeBlock.of("$L ? $L : $L", isNull(slot), Syntax.absent(value), present.apply(slot));
    }
    CodeBlock checked = Syntax.call(Api.VALUES, "present", isNull(slot), slot.index(), field);
    return present.apply(new Slot(slot.container(), checked, slot.type()));
  }

  /** The Java value of a leaf whose stored number, text, bytes or decimal is {@code plain}. */
  static CodeBlock fromPlain(LeafValue value, CodeBlock plain, CodeBlock field) {
    if (value.leaf() == Leaf.ENUM) {
      return CodeBlock.of("$T.constant($T.class, $L, $L)", Api.VALUES, value.java(), plain, field);
    }
    return value.leaf().isTime()
        ? Syntax.call(Api.VALUES, value.leaf().timeFactory(), plain)
        : plain;
  }

  /**
   * A box that is never null is read as a primitive, with which Java could pick another overload.
   */
  static CodeBlock asDeclared(ValueParameter parameter, CodeBlock read) {
    TypeName type = parameter.value().java();
    return type.isBoxedPrimitive() && !parameter.argument().nullable()
        ? Syntax.call(type, "valueOf", read)
        : read;
  }

  /** The Java value of a type whose stored one is {@code stored}. */
  final CodeBlock convert(ConvertedValue value, CodeBlock stored, CodeBlock field) {
    // An earlier converter may have given null.
    Optional<CodeBlock> forNull =
        Optional.of(Syntax.absent(value)).filter(any -> value.stored() instanceof ConvertedValue);
    String helper =
        helper(
            "to",
            value,
            method ->
                method
                    .addParameter(value.conversion().takes(), "value")
                    .addCode(ConversionCode.converting(value, forNull, FIELD)));
    return CodeBlock.of("$N($L, $L)", helper, stored, last(value, field));
  }

  /**
   * The statements that return a record or a bean, whose components {@code reads} gives by number
   * and by name in messages.
   */
  static CodeBlock construct(RecordValue record, BiFunction<Integer, CodeBlock, CodeBlock> reads) {
    List<CodeBlock> parts = new ArrayList<>();
    for (Component part : record.components()) {
      parts.add(
          reads.apply(parts.size(), Syntax.text(Syntax.label(record) + "." + part.javaName())));
    }
    return record.bean().isPresent()
        ? ConversionCode.building(record, record.bean().get(), parts)
        : Syntax.statement(CodeBlock.of("return new $T($L)", record.java(), Syntax.lines(parts)));
  }

  /** The last arguments of a {@link #helper} for {@code value}. */
  static CodeBlock last(ValueModel value, CodeBlock field) {
    return value.needsZone() ? CodeBlock.of("$L, $N", field, Conversion.ZONE) : field;
  }

  /** The name of the method that reads {@code nested}. It ends with {@link #last}. */
  final String reader(ValueModel nested) {
    return helper(
        "read",
        nested,
        method -> {
          open(method, nested);
          if (nested instanceof RecordValue record) {
            method.addCode(construct(record, (i, name) -> component(record, i, name)));
          } else if (nested instanceof ListValue list) {
            returnList(method, list, part(list, 0));
          } else {
            returnMap(method, (MapValue) nested);
          }
        });
  }

  /** The name of a method that returns {@code value}, whose other parameters {@code body} adds. */
  final String helper(String verb, ValueModel value, Consumer<MethodSpec.Builder> body) {
    return target.helper(
        List.of(verb, value),
        verb + Syntax.label(value),
        method -> {
          body.accept(method);
          method.returns(value.java()).addParameter(String.class, "field");
          if (value.needsZone()) {
            method.addParameter(ZoneId.class, Conversion.ZONE);
          }
        });
  }

  private CodeBlock component(RecordValue record, int index, CodeBlock field) {
    return read(record.components().get(index).value(), part(record, index), true, field);
  }

  /** Ends a method that has a {@code size} with a loop over {@code element}, which is number i. */
  final void returnList(MethodSpec.Builder method, ListValue list, Slot element) {
    if (list.java() instanceof ArrayTypeName array) {
      Syntax.declareArray(method, array, "size");
    } else if (list.isSet()) {
      TypeName type = ParameterizedTypeName.get(ClassName.get(Set.class), list.element().java());
      method.addStatement("$T values = new $T<>()", type, LinkedHashSet.class);
    } else {
      TypeName type = ParameterizedTypeName.get(ClassName.get(List.class), list.element().java());
      method.addStatement("$T values = new $T<>(size)", type, ArrayList.class);
    }
    String store = list.isArray() ? "values[i] = $L" : "values.add($L)";
    fill(method, CodeBlock.of(store, read(list.element(), element, true, FIELD)))
        .addStatement("return values");
  }

  private void returnMap(MethodSpec.Builder method, MapValue map) {
    TypeName type =
        ParameterizedTypeName.get(ClassName.get(Map.class), map.key().java(), map.value().java());
    method.addStatement("$T entries = new $T<>()", type, LinkedHashMap.class);
    CodeBlock key = present(map.key(), part(map, 0), FIELD);
    CodeBlock value = read(map.value(), part(map, 1), true, FIELD);
    fill(method, CodeBlock.of("entries.put($L,$W$L)", key, value));
    if (map.key().withParts().anyMatch(ValueReads::mayMerge)) {
      method.addStatement("$T.requireAll(entries, size, field)", Api.JAVA_FORMS);
    }
    method.addStatement("return entries");
  }

  /** Whether SQL values that differ can be one Java value. */
  private static boolean mayMerge(ValueModel value) {
    return value instanceof ConvertedValue
        || value.isBean()
        || (value instanceof ListValue list && list.isSet());
  }

  private static MethodSpec.Builder fill(MethodSpec.Builder method, CodeBlock store) {
    return method
        .beginControlFlow("for (int i = 0; i < size; i++)")
        .addStatement(store)
        .endControlFlow();
  }
}
