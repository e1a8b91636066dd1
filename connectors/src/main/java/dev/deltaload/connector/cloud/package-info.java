/** S3 and Azure Blob, on their makers' SDKs. */
@NullMarked
package dev.deltaload.connector.cloud;

import org.jspecify.annotations.NullMarked;
