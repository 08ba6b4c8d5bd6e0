# ActiveRecord: migrations, schema.rb there and back, queries, transactions and fixtures.
require "active_record"
require "minitest/autorun"

ActiveRecord::Base.establish_connection(adapter: "mysql2", host: "127.0.0.1", port: ENV["DB_PORT"], encoding: "utf8mb4",
                                        username: ENV["DB_USER"], password: ENV["DB_PASSWORD"], database: ENV["DB_NAME"])
ActiveRecord::Migration.verbose = false

class CreateYard < ActiveRecord::Migration[6.1]
  def change
    create_table(:pits, comment: "Where it is dug") do |t|
      t.string :title, null: false, index: { unique: true }
      t.boolean :working, default: false
      t.integer :lock_version
      t.timestamps
    end
    create_table(:blocks) do |t|
      t.references :pit, foreign_key: { on_delete: :cascade }
      t.decimal :tons, precision: 7, scale: 2, default: 1.5
      t.text :note
      t.check_constraint "tons > 0", name: "has_weight"
    end
  end
end

class ReviseYard < ActiveRecord::Migration[6.1]
  def change
    rename_column :pits, :title, :name
    change_table(:blocks, bulk: true) do |t|
      t.json :survey
      t.column :kilos, :integer, as: "tons * 1000"
      t.index %i[note tons], name: "by_note", length: { note: 10 }, order: { tons: :desc }
    end
  end
end

ActiveRecord::Migrator.new(:up, [CreateYard.new("create", 1), ReviseYard.new("revise", 2)], ActiveRecord::SchemaMigration).migrate

class Pit < ActiveRecord::Base
  has_many :blocks
  validates :name, uniqueness: { case_sensitive: true }
end

class Block < ActiveRecord::Base
  belongs_to :pit
end

class ActiveRecordTest < Minitest::Test
  def connection = ActiveRecord::Base.connection

  def schema = ActiveRecord::SchemaDumper.dump(connection, StringIO.new).string

  def setup
    connection.truncate_tables(:blocks, :pits)
    @pit = Pit.create!(name: "Évora")
    connection.insert_fixtures_set({ "blocks" => [{ "pit_id" => @pit.id }, { "pit_id" => @pit.id, "tons" => 3 }] }, ["blocks"])
  end

  def test_schema_loads_to_the_same_schema
    dumped = schema
    ['t.decimal "tons", precision: 7, scale: 2, default: "1.5"',
     't.boolean "working", default: false',
     't.virtual "kilos", type: :integer, as: "(`tons` * 1000)"',
     'name: "by_note", length: { note: 10 }, order: { tons: :desc }',
     'name: "index_pits_on_name", unique: true',
     't.check_constraint "`tons` > 0", name: "has_weight"',
     'add_foreign_key "blocks", "pits", on_delete: :cascade'].each { |line| assert_includes dumped, line }
    File.write("schema.rb", dumped)
    load "./schema.rb"
    assert_equal dumped, schema
  end

  def test_queries
    assert_equal({ "Évora" => 4500 }, Pit.joins(:blocks).group(:name).sum(:kilos))
    assert Pit.new(name: "evora").valid?
    Pit.insert_all([{ name: "evora", created_at: Time.now, updated_at: Time.now }])
    Block.upsert_all([{ id: 1, tons: 7 }])
    assert_equal 2, Block.joins(:pit).where(pits: { working: false }).update_all(note: "seen")
    assert_equal [7, 3], Pit.eager_load(:blocks).first.blocks.sort.map(&:tons)
    assert_equal 1, Pit.count
  end

  def test_transactions
    stale = Pit.first
    Pit.transaction(isolation: :read_committed) do
      @pit.lock!.update!(working: true)
      { ActiveRecord::RecordNotUnique => -> { Pit.create!(name: "evora") },
        ActiveRecord::InvalidForeignKey => -> { Block.update_all(pit_id: 99) },
        ActiveRecord::NotNullViolation => -> { Pit.update_all(name: nil) },
        ActiveRecord::ValueTooLong => -> { Pit.update_all(name: "x" * 256) },
        ActiveRecord::RangeError => -> { Block.update_all(tons: 1e6) },
        ActiveRecord::StaleObjectError => -> { stale.update!(name: "Caen") } }.each do |error, action|
        assert_raises(error) { Pit.transaction(requires_new: true, &action) }
      end
    end
    assert @pit.reload.working
    assert_raises(ActiveRecord::MismatchedForeignKey) do
      connection.create_table(:misfits) { |t| t.references :pit, type: :integer, foreign_key: true }
    end
  end
end
