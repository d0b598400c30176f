package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.ParameterModel.TableParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;

/** Writes expressions that read Java values from a {@code VectorReader}. */
final class ArrowReads extends ValueReads {
  ArrowReads(GeneratedClass target) {
    super(target);
  }

  /** Reads what {@code parameter} takes from {@code reader}, at the variable {@code row}. */
  CodeBlock argument(ValueParameter parameter, CodeBlock reader, boolean mayBeNull) {
    CodeBlock field = Syntax.text(parameter.javaName());
    return asDeclared(parameter, read(parameter.value(), slot(reader, "row"), mayBeNull, field));
  }

  /** Reads a table's record from the struct {@code reader}, at the variable {@code row}. */
  CodeBlock record(TableParameter table, CodeBlock reader) {
    return present(table.row().orElseThrow(), slot(reader, "row"), Syntax.text(table.javaName()));
  }

  /**
   * Reads a group's column from the rows of {@code reader} that the variable {@code kept} lists.
   */
  CodeBlock column(ValueParameter parameter, CodeBlock reader) {
    ListValue list = (ListValue) parameter.value();
    String helper =
        helper(
            "collect",
            list,
            method -> {
              method
                  .addParameter(Api.VECTOR_READER, "reader")
                  .addParameter(int[].class, "kept")
                  .addStatement("int size = kept.length");
              returnList(method, list, slot(Syntax.name("reader"), "kept[i]"));
            });
    return CodeBlock.of(
        "$N($L, kept, $L)", helper, reader, last(list, Syntax.text(parameter.javaName())));
  }

  @Override
  CodeBlock isNull(Slot slot) {
    return CodeBlock.of("$L.isNull($L)", slot.container(), slot.index());
  }

  @Override
  CodeBlock present(ValueModel value, Slot slot, CodeBlock field) {
    if (value instanceof ConvertedValue converted) {
      return convert(converted, present(converted.stored(), slot, field), field);
    } else if (value instanceof LeafValue leaf && leaf.leaf() == Leaf.VARIANT) {
      return Syntax.call(Api.VARIANTS, "get", slot.container(), slot.index(), field);
    } else if (value instanceof LeafValue leaf) {
      String getter = "get" + leaf.leaf().plain();
      return fromPlain(
          leaf, CodeBlock.of("$L.$N($L)", slot.container(), getter, slot.index()), field);
    }
    return CodeBlock.of(
        "$N($L, $L, $L)", reader(value), slot.container(), slot.index(), last(value, field));
  }

  @Override
  void open(MethodSpec.Builder method, ValueModel nested) {
    method.addParameter(Api.VECTOR_READER, "in").addParameter(int.class, "row");
    if (!(nested instanceof RecordValue)) {
      method.addStatement("int start = in.start(row)").addStatement("int size = in.size(row)");
    }
  }

  @Override
  Slot part(ValueModel nested, int member) {
    String row = nested instanceof RecordValue ? "row" : "start + i";
    return slot(CodeBlock.of("in.child($L)", member), row);
  }

  private static Slot slot(CodeBlock reader, String row) {
    return new Slot(reader, CodeBlock.of(row), CodeBlock.of(""));
  }
}
