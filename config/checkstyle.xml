<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules are about names, size and likely mistakes. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength">
    <property name="max" value="450"/>
  </module>
  <!-- A SciJava input is named after its field, and the names are the macro keys. -->
  <module name="SuppressionSingleFilter">
    <property name="checks" value="MemberName"/>
    <property name="files" value="scijava[\\/]\w+Command\.java"/>
  </module>

  <module name="TreeWalker">
    <!-- Names -->
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="OuterTypeFilename"/>
    <module name="MethodName"/>
    <module name="ConstantName"/>
    <module name="StaticVariableName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="LambdaParameterName"/>

    <!-- Imports -->
    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>

    <!-- Size -->
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="ParameterNumber">
      <property name="max" value="10"/>
    </module>
    <module name="CyclomaticComplexity">
      <property name="max" value="20"/>
      <property name="switchBlockAsSingleDecisionPoint" value="true"/>
    </module>
    <module name="NestedIfDepth">
      <property name="max" value="3"/>
    </module>
    <module name="NestedTryDepth">
      <property name="max" value="2"/>
    </module>

    <!-- Likely mistakes -->
    <module name="CovariantEquals"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="NeedBraces"/>
    <module name="NoFinalizer"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedLocalVariable"/>
    <module name="RegexpSinglelineJava">
      <property name="format" value="\.to(Lower|Upper)Case\(\)"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="Pass Locale.ROOT: Turkish changes the letter i."/>
    </module>

    <!-- Tidiness -->
    <module name="ArrayTypeStyle"/>
    <module name="FinalClass"/>
    <module name="InvalidJavadocPosition"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="TodoComment">
      <property name="format" value="\b(TODO|FIXME)\b"/>
    </module>
    <module name="UpperEll"/>
  </module>
</module>
