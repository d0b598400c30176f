package dev.arrowsmith.maven.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.maven.support.BuildFailure;
import dev.arrowsmith.maven.support.Folders;
import dev.arrowsmith.tools.describe.PythonSyntax;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** A Python wheel, in the binary distribution format of the Python packaging specifications. */
public final class Wheel {
  private static final String TAG = "py3-none-any";
  private static final Pattern MAVEN_VERSION =
      Pattern.compile("(?s)(?:v?(?<release>\\d+(?:\\.\\d+)*))?(?<qualifiers>.*)");

  /** A stage and its number. One letter counts only at the start, since a hash may look like it. */
  private static final Pattern PRE_RELEASE =
      Pattern.compile("\\b(alpha|beta|milestone|ea|rc|cr|preview|pre|^[abm])(?: ?(\\d+))?\\b");

  private static final Pattern POST_RELEASE = Pattern.compile("\\b(post|sp)(?: ?(\\d+))?\\b");
  private static final Pattern DEVELOPMENT = Pattern.compile("\\b(dev|snapshot)(?: ?(\\d+))?\\b");

  private final String distribution;
  private final String version;
  private final String pythonPackage;

  public Wheel(String artifactId, String mavenVersion, @Nullable String chosenPackage) {
    this.pythonPackage =
        chosenPackage != null ? chosenPackage : artifactId.replaceAll("[^A-Za-z0-9]", "_");
    if (!pythonPackage.matches("[A-Za-z_]\\w*") || PythonSyntax.KEYWORDS.contains(pythonPackage)) {
      throw new BuildFailure(
          "Python cannot import a package named \"%s\". Set <pythonPackage> in the plugin's configuration."
              .formatted(pythonPackage));
    }
    this.distribution = words(artifactId, "_");
    this.version = pythonVersion(mavenVersion);
  }

  /** The nearest version that pip accepts. A qualifier that Python lacks becomes a local label. */
  static String pythonVersion(String mavenVersion) {
    Matcher parts = MAVEN_VERSION.matcher(mavenVersion.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new BuildFailure("The version " + mavenVersion + " has no form in Python.");
    }
    StringBuilder version =
        new StringBuilder(Objects.requireNonNullElse(parts.group("release"), "0"));
    String rest = words(parts.group("qualifiers"), " ");
    for (Pattern kind : List.of(PRE_RELEASE, POST_RELEASE, DEVELOPMENT)) {
      Matcher stage = kind.matcher(rest);
      if (stage.find()) {
        version.append(pythonStage(stage.group(1)));
        version.append(Objects.requireNonNullElse(stage.group(2), "0"));
        rest = stage.replaceFirst(" ");
      }
    }
    // To Maven, these words name the release itself.
    String local = words(rest.replaceAll("\\b(final|ga|release)\\b", ""), ".");
    return version.toString().replaceAll("(?<!\\d)0+(?=\\d)", "")
        + (local.isEmpty() ? "" : "+" + local);
  }

  private static String pythonStage(String mavenStage) {
    return switch (mavenStage) {
      case "beta", "b" -> "b";
      case "rc", "cr", "preview", "pre" -> "rc";
      case "post", "sp" -> ".post";
      case "dev", "snapshot" -> ".dev";
      default -> "a";
    };
  }

  private static String words(String text, String separator) {
    return text.toLowerCase(Locale.ROOT)
        .replaceAll("[^a-z0-9]+", " ")
        .strip()
        .replace(" ", separator);
  }

  /** Keeps {@code pip install target/*.whl} unambiguous after the version changes. */
  public void deleteEveryVersionIn(Path folder) throws IOException {
    Folders.deleteMatches(folder, distribution + "-*-" + TAG + ".whl");
  }

  /** Packs the Python files in {@code sources} with {@code jar}, and returns the wheel. */
  public Path write(Path sources, Path jar, Path description, Path folder) throws IOException {
    String stem = distribution + "-" + version;
    String info = stem + ".dist-info/";
    Path wheel = folder.resolve(stem + "-" + TAG + ".whl");
    StringBuilder record = new StringBuilder();
    try (ReproducibleZip zip = new ReproducibleZip(wheel)) {
      for (Path file : Folders.files(sources)) {
        record.append(
            add(zip, pythonPackage + "/" + file, Files.newInputStream(sources.resolve(file))));
      }
      record.append(add(zip, pythonPackage + "/" + jar.getFileName(), Files.newInputStream(jar)));
      record.append(add(zip, info + "METADATA", text(metadata() + Files.readString(description))));
      String format = "Wheel-Version: 1.0\nGenerator: arrowsmith\nRoot-Is-Purelib: true\nTag: ";
      record.append(add(zip, info + "WHEEL", text(format + TAG + "\n")));
      zip.add(info + "RECORD", text(record + info + "RECORD,,\n"));
    }
    return wheel;
  }

  /** PySpark is not required: clusters bring their own, and Connect clients a lighter one. */
  private String metadata() {
    return String.join(
        "\n",
        "Metadata-Version: 2.1",
        "Name: " + distribution,
        "Version: " + version,
        "Summary: Spark functions written in Java",
        "Requires-Python: >=3.9",
        "Description-Content-Type: text/markdown",
        "\n");
  }

  private static InputStream text(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  /** Adds a file, and returns its line of {@code RECORD}. */
  private static String add(ReproducibleZip zip, String name, InputStream content)
      throws IOException {
    try (BoundedInputStream counted = BoundedInputStream.builder().setInputStream(content).get();
        DigestInputStream hashed =
            new DigestInputStream(counted, MessageDigest.getInstance("SHA-256"))) {
      zip.add(name, hashed);
      String hash =
          Base64.getUrlEncoder()
              .withoutPadding()
              .encodeToString(hashed.getMessageDigest().digest());
      return "\"%s\",sha256=%s,%s\n"
          .formatted(name.replace("\"", "\"\""), hash, counted.getCount());
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
