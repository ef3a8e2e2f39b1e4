/** Takes the place of the Twill class that tells YARN how an application ended. */
package org.apache.twill.internal.yarn;
