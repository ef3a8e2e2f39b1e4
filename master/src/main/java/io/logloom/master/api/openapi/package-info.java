/** The API's description of itself, which is written as YAML among this package's resources. */
package io.logloom.master.api.openapi;
