<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>gpufilters</groupId>
    <artifactId>gpu-filters-tools</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gpu-filters-cli</artifactId>

  <name>GPU Filters command line</name>
  <description>Filters files, folders and OME-Zarr images, on one machine or on Spark.</description>

  <properties>
    <main.class>gpufilters.cli.Main</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.algart</groupId>
      <artifactId>algart-tiff</artifactId>
      <version>1.4.0</version>
      <exclusions>
        <!-- Only directories are read with this library, so JPEG 2000 is not needed. -->
        <exclusion>
          <groupId>com.github.jai-imageio</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- Spark refuses any minor version but its own. -->
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.18.6</version>
    </dependency>
    <dependency>
      <groupId>com.scalableminds</groupId>
      <artifactId>blosc-java</artifactId>
      <version>0.1-1.21.4</version>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
      <version>1.5.7-28</version>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.0.5</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>gpu-filters-cli</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <!-- The launcher and spark-submit name the other jars. -->
              <addClasspath>false</addClasspath>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
        </configuration>
        <executions>
          <execution>
            <id>folder</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>gpu-filters</finalName>
              <descriptors>
                <descriptor>src/dist/folder.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>gpu-filters-${project.version}</finalName>
              <descriptors>
                <descriptor>src/dist/archive.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
