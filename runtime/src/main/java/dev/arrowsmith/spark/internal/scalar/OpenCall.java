package dev.arrowsmith.spark.internal.scalar;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.runtime.spi.BatchKernel;
import dev.arrowsmith.runtime.spi.CallSite;
import dev.arrowsmith.runtime.spi.Kernel;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.Signature.Trait;
import dev.arrowsmith.runtime.spi.ValueException;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.VectorReader;
import dev.arrowsmith.runtime.spi.VectorWriter;
import dev.arrowsmith.spark.internal.arrow.ArrowGetter;
import dev.arrowsmith.spark.internal.arrow.ArrowSetter;
import dev.arrowsmith.spark.internal.arrow.TaskResources;
import dev.arrowsmith.spark.internal.arrow.Vectors;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import dev.arrowsmith.spark.spi.ScalarEntry;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.jspecify.annotations.Nullable;

/** A call whose set-up has run: one per task and call site. */
public final class OpenCall implements AutoCloseable {
  private final ScalarCall call;
  private final ScalarDefinition definition;
  private final CallSite site;
  private final ScalarEntry entry;
  private final Kernel kernel;
  private final int[] columns;
  private final @Nullable TaskResources resources;
  private final ArrowGetter resultGetter;

  private OpenCall(ScalarCall call, CallDetails details, @Nullable TaskResources resources) {
    Signature signature = call.signature();
    this.call = call;
    this.definition = details.definition();
    this.resources = resources;
    this.columns = call.columnPositions();
    this.site =
        new CallSite(details.name(), signature.method(), details.limits(), details.showValues());
    this.resultGetter = ArrowGetter.of(signature.result(), details.limits());
    List<Expression> arguments = Trees.children(call);
    @Nullable Object[] constants = new Object[arguments.size()];
    for (int i = 0; i < constants.length; i++) {
      constants[i] = signature.parameterAt(i).isConstant() ? arguments.get(i).eval(null) : null;
    }
    this.entry = definition.newEntry();
    this.kernel =
        entry.open(site, constants, arguments.stream().map(Expression::dataType).toList());
  }

  static OpenCall of(ScalarCall call, CallDetails details) {
    Settings.chooseErrorForm();
    if (!call.signature().has(Trait.SET_UP) && !call.isBatch()) {
      return new OpenCall(call, details, null);
    }
    TaskResources resources = TaskResources.current();
    Object key = List.of(details.siteId(), details.definition());
    return resources.once(key, OpenCall.class, () -> new OpenCall(call, details, resources));
  }

  public ScalarEntry entry() {
    return entry;
  }

  public Kernel kernel() {
    return kernel;
  }

  /**
   * Ends one use, and returns this call if it may be used again. On the driver there is no task
   * whose end would close the set-up, so it is closed here.
   */
  public @Nullable OpenCall release() {
    if (resources == null || resources.belongsToTask()) {
      return this;
    }
    resources.close();
    return null;
  }

  /** Calls the method on one row of stored values, an argument each. Constants are ignored. */
  public @Nullable Object invoke(@Nullable Object[] values) {
    if (kernel instanceof BatchKernel batch) {
      return invokeOnOneRow(batch, new GenericInternalRow(values));
    }
    @Nullable Object[] varying = new Object[columns.length];
    for (int i = 0; i < varying.length; i++) {
      varying[i] = values[columns[i]];
    }
    try {
      return definition.boxedCall().invokeExact(entry, varying);
    } catch (Throwable failure) {
      throw Scala.raise(failure);
    }
  }

  private @Nullable Object invokeOnOneRow(BatchKernel batch, InternalRow row) {
    BufferAllocator allocator = requireNonNull(resources).allocator();
    FieldVector[] vectors = new FieldVector[columns.length];
    try {
      for (int i = 0; i < vectors.length; i++) {
        ValueType type = call.vectorType(columns[i]);
        try (VectorWriter writer = new VectorWriter(type, allocator)) {
          writer.begin(1);
          ArrowSetter.of(type).set(writer, 0, row, columns[i]);
          vectors[i] = writer.toVector(call.signature().parameterAt(columns[i]).name(), 1);
        }
      }
      try (FieldVector result = batch.evaluate(vectors, 1, allocator)) {
        return value(readerOf(result), 0);
      }
    } finally {
      Vectors.closeAll(vectors);
    }
  }

  /** Checks a vector that a batch method has filled. */
  public VectorReader readerOf(FieldVector result) {
    try {
      return VectorReader.of(result, call.signature().result(), "out");
    } catch (IllegalArgumentException malformed) {
      throw site.misuse("left its @Out vector unusable. " + malformed.getMessage());
    }
  }

  /** One of the kernel's results in Spark's form. */
  public @Nullable Object value(VectorReader results, int row) {
    try {
      return resultGetter.get(results, row);
    } catch (ValueException refused) {
      throw site.failure(refused);
    }
  }

  @Override
  public void close() {
    site.close();
  }
}
