// Written here, since the formatter runs on JDK 17, which cannot parse it.
def source = new File(basedir, 'src/main/java/com/acme/Words.java')
source.parentFile.mkdirs()
source.text = '''package com.acme;
public class Words {
  @dev.arrowsmith.ArrowUdf
  static String firstWord(String text) {
    return switch (text) {
      case String _ when text.isBlank() -> "";
      default -> text.split(" ")[0];
    };
  }
}
'''
new File(basedir, 'toolchains.xml').text = """<toolchains><toolchain>
  <type>jdk</type>
  <provides><version>25</version></provides>
  <configuration><jdkHome>$checkout/it/builds/target/jdk-25</jdkHome></configuration>
</toolchain></toolchains>"""
true
