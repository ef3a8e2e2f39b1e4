/** The only code that touches Jackson, which the appender's jar keeps private. */
package io.logloom.json;
