package dev.arrowsmith.it.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.Const;
import dev.arrowsmith.Default;
import dev.arrowsmith.Out;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.SimpleDateFormat;
import java.util.HexFormat;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.vector.BigIntVector;

/** An instance, and constants, that count how often they are built and closed. */
final class Stateful implements AutoCloseable {
  static final AtomicInteger BUILT = new AtomicInteger();
  static final AtomicInteger CLOSED = new AtomicInteger();

  private final SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT);
  private final MessageDigest digest = MessageDigest.getInstance("SHA-256");
  private long total;

  record Offset(Object lock, long amount) implements AutoCloseable {
    static Offset parse(String amount) {
      Offset offset = new Offset(new Object(), Long.parseLong(amount));
      BUILT.incrementAndGet();
      return offset;
    }

    @Override
    public void close() {
      CLOSED.incrementAndGet();
    }
  }

  Stateful() throws NoSuchAlgorithmException {
    format.setTimeZone(TimeZone.getTimeZone("UTC"));
    BUILT.incrementAndGet();
  }

  @ArrowUdf
  long runningTotal(long x) throws InterruptedException {
    total += Samples.strict(Samples.waitsFrom(x, Long.MAX_VALUE));
    return total;
  }

  @ArrowUdf
  void runningTotals(BigIntVector x, @Out BigIntVector out) throws InterruptedException {
    for (int row = 0; row < x.getValueCount(); row++) {
      out.set(row, runningTotal(x.get(row)));
    }
  }

  @ArrowUdf
  String formatDay(long day) {
    return format.format(new java.util.Date(day * 86_400_000));
  }

  @ArrowUdf
  String digestHex(String text) {
    return HexFormat.of().formatHex(digest.digest(text.getBytes(UTF_8)));
  }

  @ArrowUdf
  static long shifted(long x, @Const Offset first, @Const @Default("'0'") Offset second) {
    return x + first.amount() + second.amount();
  }

  @ArrowUdf
  static long shiftedShared(long x, @Const(shared = true) Offset offset) {
    return x + offset.amount();
  }

  @Override
  public void close() {
    CLOSED.incrementAndGet();
  }
}
