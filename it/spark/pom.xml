<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.arrowsmith</groupId>
    <artifactId>arrowsmith-it-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrowsmith-it</artifactId>
  <name>Arrowsmith integration tests</name>
  <description>Tests on real Spark and PySpark.</description>

  <dependencies>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-examples</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-examples-onnx</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-processor</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- For the types of its vectors, which need only the next dependency. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib-local_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <python.venv>${python.venv}</python.venv>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The checks of all Python in the repository, unless -Dquick is given. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>ruff-check</id>
                <phase>process-test-resources</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${python.venv}/bin/python</executable>
                  <workingDirectory>${maven.multiModuleProjectDirectory}</workingDirectory>
                  <commandlineArgs>-m ruff check</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>ruff-format</id>
                <phase>process-test-resources</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${python.venv}/bin/python</executable>
                  <workingDirectory>${maven.multiModuleProjectDirectory}</workingDirectory>
                  <commandlineArgs>-m ruff format --diff --exclude *.md</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>mypy</id>
                <phase>process-test-resources</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${python.venv}/bin/python</executable>
                  <workingDirectory>${maven.multiModuleProjectDirectory}</workingDirectory>
                  <commandlineArgs>-m mypy</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- A long run of random queries has a JVM of its own kind. -->
    <profile>
      <id>fuzz</id>
      <activation>
        <property>
          <name>fuzz.queries</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <argLine>@src/test/resources/fuzz-jvm.args ${spark.jvm.flags}</argLine>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
