package dev.arrowsmith.it.table;

import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.runtime.Analysis;
import dev.arrowsmith.runtime.BatchSink;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.jspecify.annotations.Nullable;

/** Table functions that show how the runtime treats them. */
final class Probes {
  /** What the functions have done, in order. Tests run them in this JVM. */
  static final Queue<String> EVENTS = new ConcurrentLinkedQueue<>();

  private Probes() {}

  record N(long n) {}

  record Text(String text) {}

  record Any() {}

  record Pair(String k, @Nullable Long big) {}

  record Buffer(long[] values) {}

  @ArrowUdtf
  static Stream<N> endless(long from) {
    return LongStream.iterate(from, n -> n + 1)
        .mapToObj(N::new)
        .onClose(() -> EVENTS.add("closed"));
  }

  @ArrowUdtf
  static Stream<N> failsAfter(long rows) {
    return LongStream.iterate(0, n -> n + 1)
        .mapToObj(n -> new N(n < rows ? n : Long.parseLong("no")));
  }

  @ArrowUdtf
  static void pushes(long rows, int bytes, Consumer<Text> out) {
    String padding = "x".repeat(bytes);
    for (long i = 0; i < rows; i++) {
      out.accept(new Text(i + padding));
    }
  }

  /** Asks for all of its task's memory, as a growing sort does, and gives it back. */
  @ArrowUdtf
  static List<N> claimsAllMemory(long n) {
    MemoryConsumer claim =
        new MemoryConsumer(TaskContext.get().taskMemoryManager(), MemoryMode.ON_HEAP) {
          @Override
          public long spill(long size, MemoryConsumer trigger) {
            return 0;
          }
        };
    claim.freeMemory(claim.acquireMemory(n == 30 ? Runtime.getRuntime().maxMemory() : 1));
    return List.of(new N(n));
  }

  @ArrowUdtf
  static void reusesBuffer(int rows, Consumer<Buffer> out) {
    long[] values = new long[1];
    for (values[0] = 0; values[0] < rows; values[0]++) {
      out.accept(new Buffer(values));
    }
  }

  @ArrowUdtf
  static List<N> randomRow(long unused) {
    return List.of(new N(ThreadLocalRandom.current().nextLong()));
  }

  @ArrowUdtf
  static List<Text> pieces(String text, @Const Pattern separator) {
    return separator.splitAsStream(text).map(Text::new).toList();
  }

  @ArrowUdtf(name = "rows_about")
  static List<Text> rowsAboutNumbers(long... numbers) {
    return List.of(new Text(numbers.length + " numbers"));
  }

  @ArrowUdtf(name = "rows_about")
  static List<Text> rowsAboutTable(@InputTable Text row) {
    return List.of(new Text("table of " + row.text()));
  }

  /** Repeats each argument that many times, last input row first. */
  @ArrowUdtf
  static void repeated(IntVector times, @SqlType("copy int") BatchSink out) {
    IntVector copy = (IntVector) out.batch().getVector(0);
    List<Integer> origins = new ArrayList<>();
    for (int row = times.getValueCount() - 1; row >= 0; row--) {
      for (int i = 0; !times.isNull(row) && i < times.get(row); i++) {
        copy.setSafe(origins.size(), i);
        origins.add(row);
      }
    }
    out.emit(origins.size(), origins.stream().mapToInt(Integer::intValue).toArray());
  }

  @ArrowUdtf
  static Stream<VectorSchemaRoot> sameBatches(@InputTable VectorSchemaRoot batch) {
    return Stream.of(batch);
  }

  @ArrowUdtf
  static Iterator<VectorSchemaRoot> sameGroups(@InputTable Iterator<VectorSchemaRoot> batches) {
    return batches;
  }

  /** Allocates each batch anew and closes none. */
  @ArrowUdtf
  @SqlType("n bigint")
  static Stream<VectorSchemaRoot> freshBatches(BufferAllocator allocator) {
    return Stream.generate(
        () -> {
          BigIntVector vector = new BigIntVector("n", allocator);
          vector.setSafe(0, 7);
          vector.setValueCount(1);
          return VectorSchemaRoot.of(vector);
        });
  }

  @ArrowUdtf
  static List<N> batchLengths(@InputTable VectorSchemaRoot batch) {
    return List.of(new N(batch.getRowCount()));
  }

  /** Passes batches on, and fails or waits at the one that holds the value {@code at}. */
  @ArrowUdtf
  static void stopsAt(
      @InputTable @SqlType("n bigint, s string") VectorSchemaRoot batch,
      long at,
      boolean waits,
      BatchSink out)
      throws InterruptedException {
    out.batch();
    if (((BigIntVector) batch.getVector("n")).get(batch.getRowCount() - 1) >= at) {
      EVENTS.add("stopped");
      Thread.sleep(waits ? 60_000 : 0);
      throw new IllegalStateException("reached " + at);
    }
    out.emit(batch);
  }

  @ArrowUdtf
  static List<N> countRows(@InputTable Iterator<N> rows) {
    long count = 0;
    for (; rows.hasNext(); rows.next()) {
      count++;
    }
    return List.of(new N(count));
  }

  @ArrowUdtf
  static List<N> listSize(@InputTable List<N> rows) {
    return List.of(new N(rows.size()));
  }

  @ArrowUdtf
  static List<N> wholeSize(@InputTable(whole = true) VectorSchemaRoot rows) {
    return List.of(new N(rows.getRowCount()));
  }

  @ArrowUdtf
  static List<N> taskSize(@InputTable(perTask = true) List<Any> rows) {
    return List.of(new N(rows.size()));
  }

  @ArrowUdtf
  static List<N> swallowsFailures(@InputTable(perTask = true) Iterator<N> rows) {
    try {
      return countRows(rows);
    } catch (Exception any) {
      return List.of(new N(-1));
    }
  }

  @ArrowUdtf
  static List<Pair> twoKeys(@InputTable Iterator<Any> rows, @Key Pair key) {
    return List.of(key);
  }

  @ArrowUdtf
  static List<N> strictKey(@Key long key, @InputTable Iterator<Any> rows) {
    return List.of(new N(key));
  }

  @ArrowUdtf
  static final class Logged implements AutoCloseable {
    Logged() {
      EVENTS.add("new");
    }

    void eval(@InputTable N row) {
      EVENTS.add("eval " + Math.floorDiv(12, row.n()));
    }

    List<N> terminate(@Key long key) {
      EVENTS.add("terminate " + key);
      return List.of(new N(key));
    }

    @Override
    public void close() {
      EVENTS.add("close");
    }
  }

  /** Keeps its output, and pushes to it when it is closed. */
  @ArrowUdtf
  static final class PushesLate implements AutoCloseable {
    private Consumer<N> kept = row -> {};

    void eval(long unused, Consumer<N> out) {
      kept = out;
    }

    @Override
    public void close() {
      kept.accept(new N(0));
    }
  }

  record Parity(boolean even, boolean odd) {}

  @ArrowUdtf
  static List<Parity> parityOf(long n) {
    return List.of(new Parity(n % 2 == 0, n % 2 != 0));
  }

  @ArrowUdtf
  static final class CallNumber {
    private long calls;

    List<N> eval(long unused) {
      return List.of(new N(++calls));
    }
  }

  @ArrowUdtf
  static final class VectorTotal {
    private long rows;

    void eval(BigIntVector values) {
      rows += values.getValueCount();
    }

    void terminate(@SqlType("n bigint") BatchSink out) {
      ((BigIntVector) out.batch().getVector(0)).set(0, rows);
      out.emit(1);
    }
  }

  /** Names its columns after what analyze was told. */
  @ArrowUdtf
  static final class Described {
    static Analysis analyze(Field scale, Schema table) {
      List<Field> fields = new ArrayList<>(table.getFields());
      fields.add(scale);
      return Analysis.of(new Schema(fields));
    }

    void eval(@InputTable VectorSchemaRoot table, BigDecimal scale, BatchSink out) {}
  }

  /** Emits one of {@link #VALUES} under the schema that it is given. */
  @ArrowUdtf
  static final class Dynamic {
    static final List<Object[]> VALUES =
        List.of(
            new Object[] {
              1,
              1.5f,
              new BigDecimal("1.005"),
              LocalDate.of(2024, 2, 29),
              new int[] {1, 2},
              Map.of("k", new Object[] {true, null})
            },
            new Object[] {"text"},
            new Object[] {1L << 40},
            new Object[] {1, 2});

    static Analysis analyze(String ddl) {
      return Analysis.of(ddl);
    }

    void eval(String ddl, int which, Consumer<Object[]> out) {
      out.accept(VALUES.get(which));
    }
  }

  /** Breaks the contract of its sink in one way, and hides the exception. */
  @ArrowUdtf
  static void breaks(
      @Const String how,
      IntVector in,
      BufferAllocator allocator,
      @SqlType("a int, s string") BatchSink out) {
    try (BigIntVector wide = new BigIntVector("a", allocator);
        IntVector extra = new IntVector("extra", allocator)) {
      VectorSchemaRoot own = out.batch();
      own.setRowCount(1);
      wide.setValueCount(1);
      extra.setValueCount(1);
      switch (how) {
        case "type" -> out.emit(VectorSchemaRoot.of(wide, own.getVector("s")));
        case "missing" -> out.emit(VectorSchemaRoot.of(own.getVector("a")));
        case "extra" ->
            out.emit(VectorSchemaRoot.of(own.getVector("a"), own.getVector("s"), extra));
        case "length" -> {
          own.getVector("s").setValueCount(3);
          out.emit(own);
        }
        case "count" -> out.emit(2);
        case "origin" -> out.emit(1, new int[] {1});
        case "order" -> {
          ((VarCharVector) own.getVector("s")).setSafe(1, new byte[1]);
          ((VarCharVector) own.getVector("s")).setSafe(0, new byte[1]);
          out.emit(2, new int[2]);
        }
        case "thread" ->
            CompletableFuture.runAsync(() -> out.emit(1), task -> new Thread(task).start()).join();
        default -> {
          out.emit(1);
          out.emit(1);
        }
      }
    } catch (RuntimeException hidden) {
      EVENTS.add("hid " + how);
    }
  }

  enum Level {
    LOW,
    HIGH
  }

  record Inner(@Nullable String name, List<Integer> scores) {}

  record Wide(
      Boolean flag,
      Byte tiny,
      Short small,
      Float real,
      String text,
      Level level,
      byte[] bytes,
      @SqlType("decimal(5,2)") BigDecimal narrow,
      @SqlType("decimal(30,5)") BigDecimal broad,
      LocalDate day,
      Instant instant,
      LocalDateTime local,
      Duration span,
      Period months,
      Map<String, Inner> nested,
      Inner inner) {}

  @ArrowUdtf
  static void sameRows(@InputTable Wide row, Consumer<Wide> out) {
    out.accept(row);
  }

  @ArrowUdtf
  static List<Text> sameText(@Nullable String text) {
    return List.of(new Text(text));
  }

  record Price(int count, @SqlType("decimal(3,1)") BigDecimal price) {}

  @ArrowUdtf
  static List<Price> priced(BigDecimal price) {
    return List.of(new Price(1, price));
  }
}
