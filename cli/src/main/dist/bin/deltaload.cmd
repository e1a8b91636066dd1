@echo off
rem Starts Deltaload on the Java in JAVA_HOME, or else on the PATH. DELTALOAD_OPTS adds JVM options.
rem The heap suits the default of --memory 1g. For more, set DELTALOAD_OPTS=-Xmx4g as well.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC -Xms856m -Xmx856m -Xmn32m -XX:PretenureSizeThreshold=200k ^
  -XX:FreqInlineSize=100 -XX:InlineSmallCode=700 -XX:-UsePerfData ^
  -Dslf4j.provider=org.slf4j.nop.NOPServiceProvider -Dslf4j.internal.verbosity=WARN ^
  -Dsun.misc.unsafe.memory.access=allow --enable-native-access=ALL-UNNAMED %DELTALOAD_OPTS% ^
  -cp "%~dp0..\lib\*;%~dp0..\lib\network\*" dev.deltaload.cli.Main %*
exit /b %ERRORLEVEL%
