package dev.arrowsmith.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.regex.Pattern;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/** The text of one generated class. */
record SourceFile(ClassName name, String text) {
  private static final char LAST_ASCII = 127;
  private static final Pattern JAVA_LANG_IMPORT =
      Pattern.compile("(?m)^import java\\.lang\\.(\\w+);\n");

  static SourceFile of(ClassName name, TypeSpec type, Elements elements) {
    JavaFile file =
        JavaFile.builder(name.packageName(), type).addFileComment(FunctionProcessor.HEADER).build();
    // JavaPoet keeps all of these imports or none. One is needed only where a class of the user's
    // package has the same name.
    String text =
        JAVA_LANG_IMPORT
            .matcher(file.toString())
            .replaceAll(line -> exists(name.peerClass(line.group(1)), elements) ? "$0" : "");
    return new SourceFile(name, inAscii(text));
  }

  private static boolean exists(ClassName name, Elements elements) {
    return elements.getTypeElement(name.canonicalName()) != null;
  }

  /** The compiler writes a question mark for whatever the project's encoding lacks. */
  private static String inAscii(String source) {
    StringBuilder ascii = new StringBuilder(source.length());
    for (int i = 0; i < source.length(); i++) {
      char next = source.charAt(i);
      if (next <= LAST_ASCII) {
        ascii.append(next);
      } else {
        ascii.append("\\u").append(HexFormat.of().toHexDigits(next));
      }
    }
    return ascii.toString();
  }

  void writeTo(Filer filer, Element origin) throws IOException {
    try (Writer out = filer.createSourceFile(name.canonicalName(), origin).openWriter()) {
      out.write(text);
    }
  }

  /** Whether the very same file is being compiled, as it is after Maven's generate goal. */
  boolean isOnSourcePath(Filer filer) {
    try {
      return text.contentEquals(
          filer
              .getResource(
                  StandardLocation.SOURCE_PATH, name.packageName(), name.simpleName() + ".java")
              .getCharContent(true));
    } catch (IOException | RuntimeException noSuchSource) {
      return false;
    }
  }
}
