<?xml version="1.0" encoding="UTF-8"?>
<!-- One jar that installs the plugin wherever Java runs. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>installer</id>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>gpufilters/FilterException.class</include>
        <include>gpufilters/launcher/Installer*.class</include>
        <include>gpufilters/launcher/Subcommand.class</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/dist</directory>
      <outputDirectory>dist</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
