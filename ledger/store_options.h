// How RocksDB is set up for a process that opens the database, writes once and exits.
#pragma once

#include <rocksdb/options.h>

#include "ledger/store.h"

namespace muster {

// The disk on which databases are opened from now on. The tests put one there that fails.
rocksdb::Env*& DatabaseEnv();

rocksdb::DBOptions DatabaseOptions();
rocksdb::ColumnFamilyOptions FamilyOptions(Store::Family family, Store::Mode mode);

}  // namespace muster
