<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.arrowsmith</groupId>
    <artifactId>arrowsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrowsmith-it-parent</artifactId>
  <packaging>pom</packaging>
  <name>Arrowsmith tests parent</name>
  <description>What the tests on real Spark, the tests of builds and the benchmark share.</description>

  <modules>
    <module>spark</module>
    <module>builds</module>
    <module>benchmark</module>
  </modules>

  <properties>
    <!-- These modules are never published. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>

    <python>python3</python>
    <python.venv>${maven.multiModuleProjectDirectory}/target/venv-${spark.version}</python.venv>
    <python.skip>false</python.skip>
  </properties>

  <build>
    <!-- A module gets each of these by naming the plugin. -->
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <configuration>
            <annotationProcessorPaths>
              <path>
                <groupId>dev.arrowsmith</groupId>
                <artifactId>arrowsmith-processor</artifactId>
                <version>${project.version}</version>
              </path>
            </annotationProcessorPaths>
          </configuration>
        </plugin>
        <!-- Comet and Iceberg stay off the class path of every JVM but their own. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <id>neighbours</id>
              <phase>generate-test-resources</phase>
              <goals>
                <goal>copy</goal>
              </goals>
              <configuration>
                <artifactItems>
                  <artifactItem>
                    <groupId>org.apache.datafusion</groupId>
                    <artifactId>comet-spark-spark4.1_2.13</artifactId>
                    <version>1.2.0</version>
                    <destFileName>comet.jar</destFileName>
                  </artifactItem>
                  <artifactItem>
                    <groupId>org.apache.iceberg</groupId>
                    <artifactId>iceberg-spark-runtime-4.1_2.13</artifactId>
                    <version>1.12.0</version>
                    <destFileName>iceberg.jar</destFileName>
                  </artifactItem>
                </artifactItems>
                <outputDirectory>${project.build.directory}/neighbours</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <executions>
            <execution>
              <id>venv</id>
              <phase>generate-test-resources</phase>
              <goals>
                <goal>exec</goal>
              </goals>
              <configuration>
                <skip>${python.skip}</skip>
                <executable>${python}</executable>
                <arguments>
                  <argument>${maven.multiModuleProjectDirectory}/it/make_venv.py</argument>
                  <argument>${python.venv}</argument>
                  <argument>${spark.version}</argument>
                </arguments>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
