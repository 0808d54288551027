@echo off
rem The pqax command line on Windows. In a clone, run "mvn package" first. PQAX_JAVA_OPTS passes JVM options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "JAR=%~dp0lib\pqax.jar"
set "SAMPLE=%~dp0sample"
if exist "%~dp0pom.xml" set "JAR=%~dp0cli\target\pqax.jar"
if exist "%~dp0pom.xml" set "SAMPLE=%~dp0conformance\sample\estate"
if not exist "%JAR%" (
  echo pqax: Build it first, with: mvn -Dquick -DskipTests package 1>&2
  exit /b 2
)
"%JAVA%" -XX:TieredStopAtLevel=1 "-Dpqax.sample=%SAMPLE%" %PQAX_JAVA_OPTS% -cp "%JAR%" io.pqax.cli.Main %*
exit /b %ERRORLEVEL%
