@echo off
rem Runs the command line. JAVA_HOME picks the Java (17 or later); JAVA_OPTS adds JVM options.
setlocal DisableDelayedExpansion
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
rem As arguments, java.exe would turn letters outside the code page into ?, and expand those.
set GPU_FILTERS_ARGUMENTS=%*
"%java%" --enable-native-access=ALL-UNNAMED -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount=100 %JAVA_OPTS% -cp "%~dp0..\lib\*" gpufilters.cli.Main
