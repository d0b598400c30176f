package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.internal.table.TableRun;
import dev.arrowsmith.runtime.internal.vector.ArrowAccess;
import dev.arrowsmith.runtime.internal.vector.ArrowFields;
import dev.arrowsmith.runtime.internal.vector.CalledRows;
import dev.arrowsmith.runtime.internal.vector.Schemas;
import dev.arrowsmith.runtime.internal.vector.VectorInspection;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import dev.arrowsmith.runtime.spi.TableSignature.Form;
import dev.arrowsmith.runtime.spi.TableSignature.Table;
import dev.arrowsmith.runtime.spi.ValueType.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Runs a table function on Arrow data, without Spark. The tables are one group. */
public final class StandaloneTable {
  private final TableSignature signature;
  private final @Nullable Object[] arguments;
  private final CallSite site;
  private final List<Parameter> columns;
  // For each of the columns: a vector, or a batch of what a table declares.
  private final List<Object> inputs = new ArrayList<>();
  private final List<VectorReader> readers = new ArrayList<>();
  private List<Field> analyzedFields = List.of();

  /** Takes a constant's value, a vector or a {@code VectorSchemaRoot} for each parameter. */
  public StandaloneTable(TableSignature signature, @Nullable Object[] arguments) {
    ArrowAccess.require();
    this.signature = signature;
    this.arguments = arguments.clone();
    this.site = CallSite.standalone(signature.call());
    this.columns = signature.call().columns();
    for (Parameter parameter : columns) {
      Object argument =
          requireNonNull(
              arguments[signature.call().parameters().indexOf(parameter)], parameter.javaName());
      if (argument instanceof VectorSchemaRoot table) {
        addTable(table, parameter);
      } else {
        inputs.add(argument);
      }
    }
    if (readers.isEmpty() && !inputs.isEmpty()) {
      FieldVector[] vectors = inputs.toArray(FieldVector[]::new);
      Collections.addAll(
          readers,
          VectorInspection.arguments(signature.call(), vectors[0].getValueCount(), vectors));
    }
  }

  private void addTable(VectorSchemaRoot table, Parameter parameter) {
    table.getFieldVectors().forEach(v -> VectorInspection.requireOpen(v, v.getName()));
    List<String> names = table.getFieldVectors().stream().map(FieldVector::getName).toList();
    List<FieldVector> picked = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    List<VectorReader> children = new ArrayList<>();
    int rows = table.getRowCount();
    for (Member column : parameter.type().members()) {
      int position = Schemas.required(names, column, parameter.javaName(), "column");
      Field field = table.getVector(position).getField();
      fields.add(new Field(column.name(), field.getFieldType(), field.getChildren()));
      picked.add(table.getVector(position));
      children.add(
          VectorInspection.reader(table.getVector(position), column.type(), rows, column.name()));
    }
    inputs.add(picked.isEmpty() ? table : new VectorSchemaRoot(fields, picked, rows));
    readers.add(
        new VectorReader(
            ValueType.Kind.STRUCT, rows, 0, 0, 0, 0, children.toArray(VectorReader[]::new)));
  }

  /** Returns the whole output, which the caller closes. */
  public VectorSchemaRoot run(
      Function<CallSite, TableKernel> setUp,
      @Nullable Analyze analyze,
      @Nullable Object key,
      BufferAllocator allocator) {
    ValueType schema = analyze == null ? declaredSchema() : analyzedSchema(analyze);
    if (!signature.carriesColumns()) {
      return run(setUp, schema, key, allocator, new ArrayList<>());
    }
    VectorSchemaRoot table =
        (VectorSchemaRoot) requireNonNull(arguments[signature.tables().get(0).position()]);
    CarriedVectors.requireNewNames(table, schema, site);
    List<Integer> carried = new ArrayList<>();
    VectorSchemaRoot added = run(setUp, schema, key, allocator, carried);
    return CarriedVectors.before(added, table, carried, allocator);
  }

  private VectorSchemaRoot run(
      Function<CallSite, TableKernel> setUp,
      ValueType schema,
      @Nullable Object key,
      BufferAllocator allocator,
      List<Integer> carried) {
    if (hasNullConstant()) {
      return VectorSchemaRoot.create(Schemas.toArrow(schema), allocator);
    }
    TableKernel kernel = setUp.apply(site);
    try (CollectedRows output = new CollectedRows(kernel, schema, allocator, carried)) {
      try (TableRun run = new TableRun(signature, kernel, site, schema, output, () -> allocator)) {
        if (signature.tables().isEmpty()) {
          callOnArguments(run, kernel);
        } else if (readers.stream().anyMatch(table -> table.rows() > 0)) {
          run.beginGroup(key);
          callOnTables(run, kernel);
          endGroup(run);
        }
      }
      output.requireValues(analyzedFields, site);
      return output.toBatch();
    }
  }

  private ValueType declaredSchema() {
    return signature
        .staticSchema()
        .orElseGet(
            () -> Schemas.ofFields(((VectorSchemaRoot) inputs.get(0)).getSchema().getFields()));
  }

  private ValueType analyzedSchema(Analyze analyze) {
    Object[] shapes = new Object[arguments.length];
    for (int i = 0; i < shapes.length; i++) {
      Parameter parameter = signature.call().parameters().get(i);
      Object input = parameter.isConstant() ? null : inputs.get(columns.indexOf(parameter));
      if (input instanceof VectorSchemaRoot table) {
        shapes[i] = table.getSchema();
      } else {
        shapes[i] =
            input instanceof FieldVector vector
                ? vector.getField()
                : ArrowFields.of(parameter.name(), signature.call().valueType(parameter));
      }
    }
    try {
      Analysis analysis =
          requireNonNull(analyze.analyze(arguments, shapes), "analyze returned null");
      analyzedFields = analysis.schema().map(Schema::getFields).orElse(List.of());
      return Schemas.of(analysis, signature);
    } catch (Throwable cause) {
      site.blame("analyze");
      throw site.failure(cause);
    }
  }

  private boolean hasNullConstant() {
    return IntStream.range(0, arguments.length)
        .anyMatch(i -> skipsCall(signature.call().parameters().get(i), arguments[i]));
  }

  private static boolean skipsCall(Parameter parameter, @Nullable Object constant) {
    return !parameter.isNullable()
        && (constant == null
            || (parameter.isVariadic()
                && constant instanceof Object[] values
                && Arrays.asList(values).contains(null)));
  }

  private void callOnArguments(TableRun run, TableKernel kernel) {
    VectorReader[] values = readers.toArray(VectorReader[]::new);
    int rows = values.length == 0 ? 1 : values[0].rows();
    if (signature.takesVectors()) {
      int step = signature.has(Feature.TERMINATES) ? 1 : rows;
      for (int first = 0; first < rows; first += step) {
        callOnSlice(run, kernel, first, step);
      }
      return;
    }
    for (int row : CalledRows.numbers(columns, values, rows)) {
      run.beginGroup(null);
      drain(run, run.call(() -> kernel.evalRow(values, row)));
      endGroup(run);
    }
  }

  private void callOnSlice(TableRun run, TableKernel kernel, int first, int rows) {
    VectorSchemaRoot all =
        new VectorSchemaRoot(inputs.stream().map(FieldVector.class::cast).toList());
    try (VectorSchemaRoot slice = all.slice(first, rows)) {
      run.beginGroup(null);
      run.setInput(0, slice);
      drain(run, run.call(() -> kernel.eval(slice.getFieldVectors().toArray())));
      endGroup(run);
    }
  }

  private void endGroup(TableRun run) {
    if (signature.has(Feature.TERMINATES)) {
      drain(run, run.terminate());
    }
    run.endGroup();
  }

  private void callOnTables(TableRun run, TableKernel kernel) {
    List<Table> tables = signature.tables();
    VectorReader[] structs = readers.toArray(VectorReader[]::new);
    // The largest comes last, and so decides the room in the batches that the function fills.
    IntStream.range(0, tables.size())
        .boxed()
        .sorted(Comparator.comparingInt(i -> structs[i].rows()))
        .forEach(i -> run.setInput(i, (VectorSchemaRoot) inputs.get(i)));
    if (tables.get(0).form() == Form.ROW && signature.has(Feature.TAKES_CARRIED)) {
      IntStream.range(0, structs[0].rows())
          .forEach(
              row ->
                  drain(
                      run,
                      run.call(() -> kernel.eval(new Object[] {record(run, kernel, 0, row)}))));
    } else if (tables.get(0).form() == Form.ROW) {
      IntStream.range(0, structs[0].rows())
          .forEach(row -> drain(run, run.call(() -> kernel.evalRow(structs, row))));
    } else {
      drain(
          run,
          run.call(
              () ->
                  kernel.eval(
                      IntStream.range(0, tables.size())
                          .mapToObj(i -> group(run, kernel, i))
                          .toArray())));
    }
  }

  private Object record(TableRun run, TableKernel kernel, int table, int row) {
    Object record = kernel.readRecord(table, readers.get(table), row);
    return signature.has(Feature.TAKES_CARRIED) ? run.carried(record, row) : record;
  }

  private Object group(TableRun run, TableKernel kernel, int table) {
    VectorReader struct = readers.get(table);
    Stream<Object> records =
        IntStream.range(0, struct.rows()).mapToObj(row -> record(run, kernel, table, row));
    return switch (signature.tables().get(table).form()) {
      case ROW, ROW_ITERATOR -> records.iterator();
      case ROW_LIST -> records.collect(Collectors.toCollection(ArrayList::new));
      case BATCH, WHOLE_BATCH -> inputs.get(table);
      case BATCH_ITERATOR ->
          Stream.of(inputs.get(table)).filter(batch -> struct.rows() > 0).iterator();
    };
  }

  private static void drain(TableRun run, boolean hasResults) {
    boolean more = hasResults;
    while (more) {
      more = run.pull();
    }
  }
}
