// How RocksDB is set up for a process that opens the database, writes once and exits.
#pragma once

#include <rocksdb/options.h>

#include "ledger/store.h"

namespace muster {

rocksdb::DBOptions DatabaseOptions();
rocksdb::ColumnFamilyOptions ShelfOptions(Store::Shelf shelf);

}  // namespace muster
