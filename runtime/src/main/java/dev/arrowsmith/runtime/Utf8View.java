package dev.arrowsmith.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A string argument read in place, without decoding. It is valid only during the call: keep {@link
 * #toString()} instead.
 *
 * <p>{@link #byteAt} and {@link #byteLength} see UTF-8 bytes. The {@link CharSequence} methods see
 * the same characters as the equal {@link String}, and decode only text that is not ASCII.
 */
public final class Utf8View implements CharSequence {
  private final byte[] bytes;
  private final int offset;
  private final int byteLength;
  private boolean knownAscii;
  private @Nullable String decoded;

  private Utf8View(byte[] bytes, int offset, int byteLength) {
    this.bytes = bytes;
    this.offset = offset;
    this.byteLength = byteLength;
  }

  /** A view of {@code text}, for calling a function directly. */
  public static Utf8View of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Utf8View(bytes, 0, bytes.length);
  }

  /** A view of a range of UTF-8 bytes, which are not copied. */
  public static Utf8View wrap(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    return new Utf8View(bytes, offset, length);
  }

  /** The number of UTF-8 bytes. */
  public int byteLength() {
    return byteLength;
  }

  /** The UTF-8 byte at {@code index}. */
  public byte byteAt(int index) {
    return bytes[offset + Objects.checkIndex(index, byteLength)];
  }

  @Override
  public int length() {
    return isAscii() ? byteLength : toString().length();
  }

  @Override
  public char charAt(int index) {
    return isAscii() ? (char) byteAt(index) : toString().charAt(index);
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return toString().substring(start, end);
  }

  @Override
  public String toString() {
    if (decoded == null) {
      decoded = new String(bytes, offset, byteLength, UTF_8);
    }
    return decoded;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Utf8View view
        && Arrays.equals(
            bytes,
            offset,
            offset + byteLength,
            view.bytes,
            view.offset,
            view.offset + view.byteLength);
  }

  @Override
  public int hashCode() {
    return ByteBuffer.wrap(bytes, offset, byteLength).hashCode();
  }

  private boolean isAscii() {
    if (!knownAscii && decoded == null) {
      int highBits = 0;
      for (int i = 0; i < byteLength; i++) {
        highBits |= bytes[offset + i];
      }
      knownAscii = highBits >= 0;
      if (!knownAscii) {
        decoded = toString();
      }
    }
    return knownAscii;
  }
}
