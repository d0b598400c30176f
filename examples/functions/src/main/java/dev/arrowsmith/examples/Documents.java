package dev.arrowsmith.examples;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.Const;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantBuilder;
import org.apache.spark.types.variant.VariantUtil;
import org.jspecify.annotations.Nullable;

/** Functions on semi-structured data, which SQL knows as {@code VARIANT}. */
public final class Documents {
  private static final Pattern PLAIN_KEY = Pattern.compile("\\w+");

  private Documents() {}

  /** A value without parts, and its path as {@code variant_get} takes it. */
  public record Entry(String path, Variant value) {}

  /** One row per scalar, empty object or empty array in a JSON text, each with its own type. */
  @ArrowUdtf
  public static void flattenJson(String json, Consumer<Entry> out) throws IOException {
    flatten("$", VariantBuilder.parseJson(json, /* allowDuplicateKeys= */ false), out);
  }

  /** The same for a document that has been parsed already. */
  @ArrowUdtf
  public static void flattenJson(Variant json, Consumer<Entry> out) {
    flatten("$", json, out);
  }

  private static void flatten(String path, Variant value, Consumer<Entry> out) {
    if (value.getType() == VariantUtil.Type.OBJECT && value.objectSize() > 0) {
      for (int i = 0; i < value.objectSize(); i++) {
        Variant.ObjectField field = value.getFieldAtIndex(i);
        flatten(path + step(field.key), field.value, out);
      }
    } else if (value.getType() == VariantUtil.Type.ARRAY && value.arraySize() > 0) {
      for (int i = 0; i < value.arraySize(); i++) {
        flatten(path + "[" + i + "]", value.getElementAtIndex(i), out);
      }
    } else {
      out.accept(new Entry(path, value));
    }
  }

  private static String step(String key) {
    String quote = key.contains("'") ? "\"" : "'";
    return PLAIN_KEY.matcher(key).matches() ? "." + key : "[" + quote + key + quote + "]";
  }

  /** A field of an object, if it is a whole number. */
  @ArrowUdf
  public static @Nullable Long wholeField(Variant document, @Const String key) {
    Variant field =
        document.getType() == VariantUtil.Type.OBJECT ? document.getFieldByKey(key) : null;
    return field != null && field.getType() == VariantUtil.Type.LONG ? field.getLong() : null;
  }
}
