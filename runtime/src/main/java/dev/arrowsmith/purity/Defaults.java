package dev.arrowsmith.purity;

import dev.arrowsmith.purity.bytecode.Invocation;
import dev.arrowsmith.purity.bytecode.Operand;
import java.nio.charset.Charset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognizes platform calls that read a JVM's default locale, charset or time zone. */
final class Defaults {
  private static final Pattern CONVERSION = Pattern.compile("%[-#+ 0,(<$.\\d]*(.)");
  private static final Pattern QUOTED = Pattern.compile("'[^']*'");

  /** Date patterns that print only digits and offsets: no names, and no locale's weeks. */
  private static final Pattern NUMERIC_DATE =
      Pattern.compile("(?:[^A-Za-z]|[uyDdHhKkmsSnNAXxV]|M{1,2}+(?!M)|Z{1,3}+(?!Z))*+");

  private Defaults() {}

  /** What is wrong with the call, or null if it reads no default. */
  static @Nullable String readBy(Invocation call) {
    boolean hasLocale = call.takes(Locale.class);
    if (call.is(String.class, "toLowerCase", "toUpperCase") && !hasLocale) {
      return "uses the default locale";
    }
    if (call.is(String.class, "format", "formatted")) {
      return readByFormat(call.operands().get(hasLocale ? 1 : 0), hasLocale);
    }
    if (call.is(DateTimeFormatter.class, "ofPattern")
        && !hasLocale
        && !call.argument(0).isLiteral(Defaults::isNumericDate)) {
      return "uses the default locale";
    }
    boolean transcodes =
        call.is(String.class, "getBytes")
            || (call.is(String.class, "<init>") && call.takes(byte[].class));
    if (transcodes && !call.takes(Charset.class) && !call.takes(String.class)) {
      return "uses the default charset";
    }
    return null;
  }

  private static @Nullable String readByFormat(Operand format, boolean hasLocale) {
    // %t reads the time zone, %n the line separator and %h a hash code.
    if (!format.isLiteral(text -> convertsOnly(text, "sbcxo%XSBCdeEfgGaA"))) {
      return "needs a literal format without %t, %n or %h";
    }
    if (!hasLocale && !format.isLiteral(text -> convertsOnly(text, "sbcxoX%"))) {
      return "uses the default locale";
    }
    return null;
  }

  private static boolean convertsOnly(String format, String conversions) {
    return CONVERSION.matcher(format).results().allMatch(m -> conversions.contains(m.group(1)));
  }

  private static boolean isNumericDate(String pattern) {
    return NUMERIC_DATE.matcher(QUOTED.matcher(pattern).replaceAll(" ")).matches();
  }
}
