package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.MethodModel;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.KeyParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.TableParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.TableFunction;
import dev.arrowsmith.processor.model.TableFunction.Analyzed;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.Component;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.processor.model.ValueModel.LeafValue;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Modifier;

/** Writes the entry of a table function. */
final class TableEntryWriter extends EntryWriter<TableFunction> {
  TableEntryWriter(Output output, TableFunction function) {
    super(new TableKernelWriter(output, function));
  }

  @Override
  void addMembers() {
    type.superclass(Api.glue("TableEntry")).addAnnotation(Syntax.suppress("unchecked"));
    addGetter("signature", Api.TABLE_SIGNATURE, signature());
    type.addMethod(methods());
    addNewKernel(
        Syntax.override("newKernel", Api.TABLE_KERNEL),
        function.isPerRow(),
        each -> TableKernelWriter.constant(method, each));
    if (!method.constants().isEmpty()) {
      type.addMethod(readConstant());
    }
    function.key().ifPresent(key -> type.addMethod(readKey(key)));
    if (function.isPerRow()) {
      type.addMethod(evalRow());
    } else if (!function.tablesOfRecords().isEmpty()) {
      type.addMethod(readRecord());
    }
    function.emission().record().ifPresent(record -> type.addMethod(writeRecord(record)));
    function.analyze().ifPresent(this::addAnalyze);
  }

  private MethodSpec methods() {
    List<CodeBlock> methods = new ArrayList<>();
    for (MethodModel step : function.steps()) {
      CodeBlock named = CodeBlock.of("$T.class, $S", output.owner, step.name());
      methods.add(
          CodeBlock.of("method($L)", Syntax.commas(named, Syntax.classes(step.erasedTypes()))));
    }
    return Syntax.override("methods", ParameterizedTypeName.get(List.class, Method.class))
        .addException(NoSuchMethodException.class)
        .addStatement("return $T.of($L)", List.class, Syntax.lines(methods))
        .build();
  }

  private MethodSpec readConstant() {
    MethodSpec.Builder read =
        Syntax.override("readConstant", ClassName.OBJECT).addParameter(int.class, "position");
    for (ConstParameter constant : method.constants()) {
      read.beginControlFlow("if (position == $L)", position(constant))
          .addStatement("return $L", decode(constant.value(), constant.javaName()))
          .endControlFlow();
    }
    return reading(read, CodeBlock.of("super.readConstant(position, stored, type)"));
  }

  private MethodSpec readKey(KeyParameter key) {
    return reading(
        Syntax.override("readKey", ClassName.OBJECT), decode(key.value(), key.javaName()));
  }

  private static MethodSpec reading(MethodSpec.Builder read, CodeBlock value) {
    return read.addParameter(Object.class, "stored")
        .addParameter(Object.class, "type")
        .addStatement("return $L", value)
        .build();
  }

  private CodeBlock decode(ValueModel value, String name) {
    return reads.boxed(value, Syntax.name("stored"), false, Syntax.name("type"), name);
  }

  // return kernel.call(new Reading(FromSpark.doubleAt(row, ordinals[0][0]), ...));
  private MethodSpec evalRow() {
    List<CodeBlock> values = new ArrayList<>();
    for (SqlParameter input : method.inputs()) {
      CodeBlock field = Syntax.text(input.javaName());
      values.add(
          input instanceof ValueParameter value
              ? column(value.value(), 0, values.size(), value.argument().nullable(), field)
              : record((TableParameter) input));
    }
    return Syntax.override("evalRow", ClassName.OBJECT)
        .addParameter(Object.class, "row")
        .addException(Throwable.class)
        .addStatement("return kernel.call($L)", Syntax.commas(values))
        .build();
  }

  private MethodSpec readRecord() {
    return Syntax.override("readRecord", ClassName.OBJECT)
        .addParameter(int.class, "table")
        .addParameter(Object.class, "row")
        .addStatement("return $L", TableKernelWriter.ofTable(function, this::record))
        .build();
  }

  /** Adds the method that builds a table's record from the variable {@code row}, and calls it. */
  private CodeBlock record(TableParameter table) {
    ValueModel row = table.row().orElseThrow();
    RecordValue record = (RecordValue) row.unconverted();
    int number = method.tables().indexOf(table);
    type.addMethod(
        MethodSpec.methodBuilder("record" + number)
            .addModifiers(Modifier.PRIVATE)
            .returns(record.java())
            .addParameter(Object.class, "row")
            .addCode(
                ValueReads.construct(
                    record,
                    (i, field) ->
                        column(record.components().get(i).value(), number, i, true, field)))
            .build());
    return converted(row, CodeBlock.of("record$L(row)", number), Syntax.text(table.javaName()));
  }

  private CodeBlock converted(ValueModel row, CodeBlock record, CodeBlock field) {
    return row instanceof ConvertedValue step
        ? reads.convert(step, converted(step.stored(), record, field), field)
        : record;
  }

  private CodeBlock column(
      ValueModel value, int table, int column, boolean mayBeNull, CodeBlock field) {
    String at = "[" + table + "][" + column + "]";
    ValueReads.Slot slot =
        new ValueReads.Slot(
            Syntax.name("row"), CodeBlock.of("ordinals" + at), CodeBlock.of("types" + at));
    if (!(value instanceof LeafValue text) || text.sql().kind() != Kind.STRING) {
      return reads.read(value, slot, mayBeNull, field);
    }
    String form = text.leaf().plain().toLowerCase(Locale.ROOT);
    CodeBlock read = ValueReads.fromPlain(text, CodeBlock.of("texts$L.$N(row)", at, form), field);
    return mayBeNull ? reads.nullable(value, slot, field, present -> read) : read;
  }

  // String word = value.word(); if (out.isPresent(word)) { out.add(word); }
  private MethodSpec writeRecord(ValueModel row) {
    RecordValue record = (RecordValue) row.unconverted();
    MethodSpec.Builder write =
        Syntax.override("writeRecord", TypeName.VOID)
            .addParameter(Api.glue("RowWriter"), "out")
            .addParameter(Object.class, "emitted")
            .addParameter(Api.RESULT_LIMITS, "limits")
            .addStatement("$T value = $L", record.java(), writes.row(row, Syntax.name("emitted")));
    NameAllocator names = output.locals(List.of(), "out", "emitted", "limits", "value");
    for (Component component : record.components()) {
      ValueWrites.Part part = writes.unconverted(ValueWrites.Part.of(component));
      ValueModel value = part.value();
      if (value.java().isPrimitive()) {
        write.addStatement("out.add($L)", part.source());
        continue;
      }
      String local = names.newName(component.javaName(), component);
      Leaf leaf = value instanceof LeafValue plain ? plain.leaf() : null;
      boolean asIs = leaf == Leaf.STRING || leaf == Leaf.BINARY || leaf == Leaf.ENUM;
      TypeName held = asIs ? value.java() : SparkWrites.storedType(value, true);
      String add = leaf == Leaf.ENUM ? "out.add($N.name())" : "out.add($N)";
      write
          .addStatement("$T $N = $L", held, local, asIs ? part.source() : writes.encoded(part))
          .beginControlFlow("if (out.isPresent($N))", local)
          .addStatement(held.equals(ClassName.OBJECT) ? "out.addStored($N)" : add, local)
          .endControlFlow();
    }
    return write.build();
  }

  private void addAnalyze(List<Analyzed> parameters) {
    List<CodeBlock> positions =
        parameters.stream()
            .filter(Analyzed::isValue)
            .map(p -> CodeBlock.of("$L", p.position()))
            .toList();
    addGetter(
        "analyzedConstants",
        ArrayTypeName.of(int.class),
        CodeBlock.of("new int[] {$L}", Syntax.commas(positions)));
    type.addMethod(
        TableKernelWriter.analyzing(Syntax.override("analyze", Api.ANALYSIS))
            .addStatement("return $T.analyze(constants, shapes)", kernel.name)
            .build());
  }
}
