package dev.arrowsmith.runtime.spi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.runtime.FunctionException;
import dev.arrowsmith.runtime.internal.CloseStack;
import dev.arrowsmith.runtime.internal.ConversionException;
import dev.arrowsmith.runtime.internal.Culprit;
import dev.arrowsmith.runtime.internal.SharedConstants;
import dev.arrowsmith.runtime.internal.StateLayout;
import dev.arrowsmith.runtime.internal.ValueException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One use of a function: its settings, what it has built, and how its failures read. */
public final class CallSite implements AutoCloseable {
  private static final int LONGEST_SHOWN_VALUE = 200;

  private final String functionName;
  private final String methodName;
  private final ResultLimits limits;
  private final ZoneId zone;
  private final boolean showValues;
  private final CloseStack owned = new CloseStack();
  private Map<String, AnyValue.Type> variables = Map.of();
  private @Nullable StateLayout boundLayout;
  private @Nullable String running;
  private boolean closed;

  /** Code that runs the user's constructors or factories. */
  @FunctionalInterface
  public interface SetUp<T> {
    T build() throws Throwable;
  }

  public CallSite(
      String functionName,
      String methodName,
      ResultLimits limits,
      ZoneId zone,
      boolean showValues) {
    this.functionName = functionName;
    this.methodName = methodName;
    this.limits = limits;
    this.zone = zone;
    this.showValues = showValues;
  }

  /** A call site outside Spark, in ANSI mode and UTC. */
  public static CallSite standalone(Signature signature) {
    return new CallSite(
        signature.name(), signature.method(), ResultLimits.ANSI, ZoneId.of("UTC"), false);
  }

  /** Says what type each variable has at this site, and returns it. */
  public CallSite with(Map<String, AnyValue.Type> types) {
    variables = types;
    return this;
  }

  Map<String, AnyValue.Type> variables() {
    return variables;
  }

  /** The {@code layout} of this function's state, with the types of its variables. */
  StateLayout bound(StateLayout layout) {
    if (boundLayout == null) {
      boundLayout = variables.isEmpty() ? layout : layout.bind(variables);
    }
    return boundLayout;
  }

  public ResultLimits limits() {
    return limits;
  }

  /** The session's time zone when the call was analyzed. */
  public ZoneId zone() {
    return zone;
  }

  /** Builds a value that is closed with this site. A failure closes what was built before. */
  public <T> T build(SetUp<T> setUp) {
    T value = attempt(setUp);
    if (value instanceof AutoCloseable closeable) {
      owned.push(() -> closeBuilt(closeable));
    }
    return value;
  }

  /** Builds a value once per JVM, factory and constant. It is never closed. */
  public <T> T buildShared(
      Class<?> type, String factory, @Nullable Object constant, SetUp<T> setUp) {
    return attempt(() -> SharedConstants.get(type, factory, constant, setUp));
  }

  private void closeBuilt(AutoCloseable value) {
    try {
      value.close();
    } catch (Throwable cause) {
      throw wrap(value.getClass().getName() + ".close", "failed to close with", cause, "");
    }
  }

  /** Says which other member of the method's class is running, or with null that the method is. */
  public void blame(@Nullable String member) {
    running = member;
  }

  private String runningMember() {
    return running == null
        ? methodName
        : methodName.substring(0, methodName.lastIndexOf('.') + 1) + running;
  }

  private String culprit(Throwable cause) {
    return Culprit.of(cause, methodName).orElseGet(this::runningMember);
  }

  private <T> T attempt(SetUp<T> setUp) {
    try {
      return setUp.build();
    } catch (Throwable cause) {
      FunctionException failure = wrap(culprit(cause), "failed during set-up with", cause, "");
      try {
        close();
      } catch (FunctionException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      }
      throw failure;
    }
  }

  /** Describes what a call threw. The arguments appear only if the user asked to see values. */
  public FunctionException failure(Throwable cause, @Nullable Object... arguments) {
    boolean show = showValues && arguments.length > 0;
    String given = show ? " for the arguments " + shown(Arrays.asList(arguments)) : "";
    return wrap(culprit(cause), "threw", cause, given);
  }

  /** Describes a breach of the function's contract. */
  public FunctionException misuse(String problem) {
    return new FunctionException(functionName, runningMember(), problem, null);
  }

  /** Describes a batch that was too large. It has no cause, as Spark would end the executor. */
  public FunctionException outOfMemory(int rows) {
    return misuse(
        "ran out of memory on a batch of "
            + rows
            + " rows. Lower spark.sql.execution.arrow.maxRecordsPerBatch, or give executors more memory");
  }

  private FunctionException wrap(String member, String verb, Throwable cause, String given) {
    if (cause instanceof OutOfMemoryError fatal) {
      throw fatal;
    }
    if (cause instanceof FunctionException described
        && described.functionName().equals(functionName)) {
      return described;
    }
    if (cause instanceof ConversionException failed) {
      Throwable thrown = requireNonNull(failed.getCause());
      return wrap(culprit(thrown), verb, thrown, " " + failed.getMessage() + given);
    }
    if (cause instanceof ValueException refused) {
      Object value = showValues ? refused.value() : null;
      String detail = value == null ? "" : " (the value is " + shown(List.of(value)) + ")";
      return new FunctionException(
          functionName, member, "failed" + given + ": " + refused.getMessage() + detail, cause);
    }
    // The cause's message often quotes the data, so it stays in the cause.
    String thrown = showValues ? cause.toString() : cause.getClass().getName();
    String where = member.endsWith(".<init>") ? " in the constructor" : "";
    return new FunctionException(functionName, member, verb + " " + thrown + where + given, cause);
  }

  private static String shown(List<?> values) {
    return values.stream()
        .map(value -> Arrays.deepToString(new Object[] {value}))
        .map(text -> text.substring(1, text.length() - 1))
        .map(
            text ->
                text.length() > LONGEST_SHOWN_VALUE
                    ? text.substring(0, LONGEST_SHOWN_VALUE) + "..."
                    : text)
        .collect(joining(", "));
  }

  public boolean showsValues() {
    return showValues;
  }

  void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The kernel of " + functionName + " is closed");
    }
  }

  /** Closes everything that was built, last first, even if some of it fails to close. */
  @Override
  public void close() {
    closed = true;
    owned.close();
  }
}
