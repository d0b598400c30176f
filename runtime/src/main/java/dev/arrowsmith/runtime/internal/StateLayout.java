package dev.arrowsmith.runtime.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.runtime.spi.CallSite;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says what an aggregate's stored state holds, so that a later build never misreads it.
 *
 * <p>Checkpoints keep {@link #tag}, so neither it nor the text that the processor writes may change
 * within one format version.
 */
public final class StateLayout {
  private static final long VERSION = 1;
  private static final int FINGERPRINT_BITS = 56;
  private static final Pattern VARIABLE = Pattern.compile("(?<=any\\()[^)]+");

  private final String text;
  private final long tag;

  public StateLayout(String text) {
    this.text = text;
    this.tag = VERSION << FINGERPRINT_BITS | sha256(text).getLong() >>> Byte.SIZE;
  }

  /** This layout with each variable's type in place of its name, as in {@code any(INT)}. */
  public StateLayout bind(Map<String, ?> types) {
    return new StateLayout(
        VARIABLE
            .matcher(text)
            .replaceAll(name -> Matcher.quoteReplacement(String.valueOf(types.get(name.group())))));
  }

  private static ByteBuffer sha256(String text) {
    try {
      return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** The format's version in one byte, then the first seven bytes of the text's SHA-256. */
  public long tag() {
    return tag;
  }

  /** Fails unless state that was stored with {@code found} has this layout. */
  public void require(long found, CallSite site) {
    if (found == tag) {
      return;
    }
    long version = found >>> FINGERPRINT_BITS;
    throw site.misuse(
        version == VERSION
            ? "cannot read stored state, because its state has changed since. It is now (%s). Restore the earlier fields and argument types, or start from a new checkpoint"
                .formatted(text)
            : "cannot read stored state of format %s, as this runtime reads format %s. Use the runtime and the query that stored it, or start from a new checkpoint"
                .formatted(version, VERSION));
  }

  @Override
  public String toString() {
    return text;
  }
}
