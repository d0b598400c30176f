package dev.arrowsmith.spark.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.MethodNode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows the link check Sparks whose class files have been changed. */
class LinkCheckTest {
  private static final Map<String, Optional<ClassNode>> FILES = new HashMap<>();

  private static RuntimeLinks links;

  @BeforeAll
  static void readTheRuntime() throws Exception {
    links = new RuntimeLinks();
  }

  @Test
  void thisSparkLacksNothing() {
    assertThat(LinkCheck.missing(LinkCheck::read)).isEmpty();
  }

  @Test
  void missesNoClass() {
    Set<String> missing =
        LinkCheck.missing(name -> RuntimeLinks.isSparks(name) ? Optional.empty() : file(name));
    assertThat(links.classes).hasSizeGreaterThan(100);
    assertThat(links.classes.stream().filter(name -> !missing.contains(name)))
        .as("classes that LinkCheck.ENTRANCES do not lead to")
        .isEmpty();
  }

  @Test
  void missesNoMemberAndNoOverride() {
    Set<String> missing =
        missingAfter(
            RuntimeLinks::isSparks,
            file -> {
              file.fields.clear();
              file.methods.clear();
            });
    assertThat(links.members).hasSizeGreaterThan(500);
    assertThat(links.members.stream().filter(member -> !missing.contains(member)))
        .as("members that LinkCheck.ENTRANCES do not lead to")
        .isEmpty();
    assertThat(links.overrides).hasSizeGreaterThan(100);
    assertThat(
            links.overrides.stream()
                .filter(method -> !missing.contains("the method that " + method + " overrides")))
        .as("methods to add to Overrides")
        .isEmpty();
  }

  static Stream<Arguments> breaks() {
    return Stream.of(
        change("CodeGenerator", without("boxedType"), "CodeGenerator.boxedType(DataType)String"),
        change("CodeGenerator", flip("boxedType", Modifier.STATIC), "CodeGenerator.boxedType("),
        change("CodeGenerator", flip("boxedType", Modifier.PUBLIC), "CodeGenerator.boxedType("),
        change("Alias", without("<init>"), "Alias.<init>("),
        // Only a method reference makes this node.
        change("And", without("<init>"), "And.<init>("),
        change("DataTypes", file -> file.fields.clear(), "DataTypes.LongType"),
        change("Option", without("isDefined"), "scala.Option.isDefined()"),
        change("Alias", file -> file.access ^= Modifier.PUBLIC, "expressions.Alias"),
        change("Alias", file -> file.interfaces.add("scala/Absent"), "expressions.Alias"),
        change("Alias", file -> file.access |= Modifier.ABSTRACT, "Alias in the form"),
        change("SparkStrategy", file -> file.access |= Modifier.FINAL, "SparkStrategy in the form"),
        change("Generator", file -> file.access ^= Modifier.INTERFACE, "Generator in the form"),
        change("Expression", without("stateful"), "ScalarCall.stateful()boolean overrides"),
        change("Expression", flip("stateful", Modifier.FINAL), "stateful()boolean in a form"),
        change(
            "Expression",
            with("added", Modifier.ABSTRACT),
            "of org.apache.spark.sql.catalyst.expressions.Expression.added()"),
        change("ColumnVector", flip("getInterval", Modifier.ABSTRACT), "ColumnVector.getInterval("),
        change("Generator", with("added", Modifier.ABSTRACT), "Generator.added()void for"),
        // Only lambdas implement this interface.
        change(
            "PartitionEvaluator", with("added", Modifier.ABSTRACT), "PartitionEvaluator.added()"),
        change("PartitionEvaluator", without("eval"), "PartitionEvaluator.eval("));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("breaks")
  void noticesEachKindOfBreak(String type, Consumer<ClassNode> change, String finding) {
    assertThat(missingAfter(sparks(type), change)).anyMatch(found -> found.contains(finding));
  }

  @Test
  void acceptsAnAddedMethodThatHasABody() {
    assertThat(missingAfter(sparks("Generator|Expression"), with("added", 0))).isEmpty();
  }

  @Test
  void noticesTwoInheritedBodiesOfOneMethod() {
    assertThat(missingAfter(sparks("Generator|Product"), with("added", 0)))
        .anyMatch(found -> found.contains("added()void for"));
  }

  private static Predicate<String> sparks(String simpleNames) {
    return name -> RuntimeLinks.isSparks(name) && name.matches(".*/(" + simpleNames + ")");
  }

  private static Set<String> missingAfter(Predicate<String> changed, Consumer<ClassNode> change) {
    return LinkCheck.missing(
        name -> {
          if (!changed.test(name)) {
            return file(name);
          }
          Optional<ClassNode> copy = LinkCheck.read(name);
          copy.ifPresent(change);
          return copy;
        });
  }

  private static Optional<ClassNode> file(String name) {
    return FILES.computeIfAbsent(name, LinkCheck::read);
  }

  private static Arguments change(String type, Consumer<ClassNode> change, String finding) {
    return Arguments.of(type, change, finding);
  }

  private static Consumer<ClassNode> without(String name) {
    return file -> file.methods.removeIf(method -> method.name.equals(name));
  }

  private static Consumer<ClassNode> with(String name, int access) {
    return file ->
        file.methods.add(new MethodNode(Modifier.PUBLIC | access, name, "()V", null, null));
  }

  private static Consumer<ClassNode> flip(String name, int access) {
    return file ->
        file.methods.stream().filter(m -> m.name.equals(name)).forEach(m -> m.access ^= access);
  }
}
