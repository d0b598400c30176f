package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.MapValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes the code that hands Java values, null included, to SQL. Records, lists and maps are taken
 * apart here; a subclass names the calls that store their parts in Arrow's form or in Spark's.
 */
abstract class ValueWrites {
  static final CodeBlock LIMITS = Syntax.name("limits");

  private final GeneratedClass target;

  /** A value inside a nested one, with expressions for it and for the limits that it must fit. */
  record Part(ValueModel value, CodeBlock source, CodeBlock limits) {
    /** A component of the record in the variable {@code value}. */
    static Part of(Component component) {
      return new Part(component.value(), CodeBlock.of("value.$N()", component.javaName()), LIMITS);
    }
  }

  ValueWrites(GeneratedClass target) {
    this.target = target;
  }

  /** Declares what a writing method takes first and returns, and gives its statements for null. */
  abstract CodeBlock open(MethodSpec.Builder method);

  abstract void storeRecord(MethodSpec.Builder method, List<Part> components);

  /**
   * Stores a list's elements or a map's entries.
   *
   * @param loop opens the block that runs for each, and declares {@code count} before it
   * @param parts an element, or a key and a value
   */
  abstract void storeEach(
      MethodSpec.Builder method, CodeBlock size, CodeBlock loop, List<Part> parts);

  /** Rounds and range-checks a result, if its type has limits and any are given. */
  static CodeBlock fitted(LeafValue leaf, CodeBlock value, CodeBlock limits) {
    if (limits.isEmpty()) {
      return value;
    } else if (leaf.leaf() == Leaf.DECIMAL) {
      return CodeBlock.of(
          "$L.fit($L, $L, $L)", limits, value, leaf.sql().precision(), leaf.sql().scale());
    }
    return leaf.leaf().isTime() ? CodeBlock.of("$L.fit($L)", limits, value) : value;
  }

  /** The name of the method that writes {@code nested}. It takes the value and the limits last. */
  final String writer(ValueModel nested) {
    return target.helper(
        List.of("write", nested), "write" + Syntax.label(nested), method -> write(method, nested));
  }

  private void write(MethodSpec.Builder method, ValueModel nested) {
    String name =
        nested instanceof RecordValue ? "value" : nested instanceof MapValue ? "map" : "values";
    CodeBlock whenNull = open(method);
    method
        .addParameter(nested.java(), name)
        .addParameter(Api.RESULT_LIMITS, "limits")
        .beginControlFlow("if ($N == null)", name)
        .addCode(whenNull)
        .endControlFlow();
    CodeBlock.Builder loop = CodeBlock.builder().addStatement("int count = 0");
    if (nested instanceof RecordValue record) {
      storeRecord(method, record.components().stream().map(Part::of).toList());
    } else if (nested instanceof ListValue list) {
      loop.beginControlFlow("for ($T element : values)", list.element().java());
      CodeBlock size = CodeBlock.of(list.isArray() ? "values.length" : "values.size()");
      Part element = new Part(list.element(), Syntax.name("element"), LIMITS);
      storeEach(method, size, loop.build(), List.of(element));
    } else {
      List<Part> parts = beginEntries(loop, (MapValue) nested);
      storeEach(method, CodeBlock.of("map.size()"), loop.build(), parts);
    }
  }

  /** Opens a loop over the entries of {@code map}, and returns the checked key and the value. */
  private static List<Part> beginEntries(CodeBlock.Builder loop, MapValue map) {
    CodeBlock key = CodeBlock.of("entry.getKey()");
    String checked = "$T key = $T.key($L)";
    if (map.key() instanceof LeafValue leaf) {
      key = fitted(leaf, key, LIMITS);
      if (leaf.leaf().mergesValues()) {
        loop.addStatement("$T<$T> seen = new $T<>()", Set.class, Object.class, HashSet.class);
        checked = "$T key = $T.newKey(seen, $L)";
      }
    }
    loop.beginControlFlow("for (var entry : map.entrySet())")
        .addStatement(checked, map.key().java(), Api.VALUES, key);
    return List.of(
        new Part(
            map.key(),
            Syntax.name("key"),
            map.key() instanceof LeafValue ? Syntax.NOTHING : LIMITS),
        new Part(map.value(), CodeBlock.of("entry.getValue()"), LIMITS));
  }
}
