// mysql2, and Knex, Sequelize and TypeORM on it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import knex from 'knex';
import mysql from 'mysql2/promise';
import { DataTypes, ForeignKeyConstraintError, Sequelize } from 'sequelize';
import { DataSource, EntitySchema } from 'typeorm';

const { DB_USER: user, DB_PASSWORD: password, DB_NAME: database, DB_PORT } = process.env;
// Without TLS, an account's first login needs the server's public key.
const login = { allowPublicKeyRetrieval: true };
const server = { host: '127.0.0.1', port: Number(DB_PORT), password, database, ...login };

test('mysql2', async (t) => {
  const db = await mysql.createConnection({ ...server, user });
  t.after(() => db.end());
  await db.query('CREATE TABLE plain (id INT PRIMARY KEY AUTO_INCREMENT, tons DECIMAL(7,2), survey JSON)');
  const [made] = await db.execute('INSERT INTO plain (tons, survey) VALUES (?, ?), (?, NULL)', [1.5, { rock: 'slate' }, '3']);
  assert.equal(made.insertId, 1);
  const [changed] = await db.query('UPDATE plain SET tons = 3');
  assert.deepEqual([changed.affectedRows, changed.changedRows], [2, 1]);
  for (const limit of [1, '1']) {
    const [rows] = await db.execute("SELECT survey, survey->'$.rock' a, survey->>'$.rock' b, SUM(tons) OVER () s FROM plain WHERE id > ? ORDER BY id LIMIT ?", [0, limit]);
    assert.deepEqual(rows, [{ survey: { rock: 'slate' }, a: 'slate', b: 'slate', s: '6.00' }]);
  }
  const [[, tons]] = await db.query('SHOW COLUMNS FROM plain');
  assert.deepEqual(tons, { Field: 'tons', Type: 'decimal(7,2)', Null: 'YES', Key: '', Default: null, Extra: '' });
  await db.beginTransaction();
  await db.query('DELETE FROM plain');
  await db.query('SET @kept = 1');
  await db.changeUser({ user, password, database });
  assert.deepEqual((await db.query('SELECT COUNT(*) n, @kept kept FROM plain'))[0], [{ n: 2, kept: null }]);
});

test('Knex', async (t) => {
  const db = knex({ client: 'mysql2', connection: { ...server, user } });
  t.after(() => db.destroy());
  const steps = {
    create: (k) => k.schema
      .createTable('k_pit', (table) => { table.increments(); table.string('name', 40).notNullable().defaultTo('new'); })
      .createTable('k_block', (table) => { table.increments(); table.integer('pit').unsigned().references('k_pit.id'); }),
    rename: (k) => k.schema.alterTable('k_block', (table) => table.renameColumn('pit', 'pit_id')),
  };
  const migrationSource = {
    getMigrations: async () => Object.keys(steps),
    getMigrationName: (name) => name,
    getMigration: async (name) => ({ up: steps[name], down() {} }),
  };
  assert.deepEqual(await db.migrate.latest({ migrationSource }), [1, ['create', 'rename']]);
  assert.deepEqual(await db('k_pit').columnInfo('name'), { defaultValue: 'new', type: 'varchar', maxLength: 40, nullable: false });
  await db('k_pit').insert([{ id: 1, name: 'Caen' }, { id: 2 }]);
  await db('k_block').insert({ pit_id: 2 });
  await assert.rejects(db.transaction(async (tx) => {
    await tx('k_block').delete();
    await tx('k_block').insert({ pit_id: 9 });
  }), { errno: 1452 });
  assert.deepEqual(await db('k_pit').join('k_block', 'pit_id', 'k_pit.id').groupBy('k_pit.id').select('name').count({ n: '*' }), [{ name: 'new', n: 1 }]);
});

test('Sequelize', async (t) => {
  const db = new Sequelize({ ...server, username: user, dialect: 'mysql', dialectOptions: login, logging: false });
  t.after(() => db.close());
  const Pit = db.define('s_pit', { id: { type: DataTypes.UUID, defaultValue: DataTypes.UUIDV4, primaryKey: true }, name: DataTypes.STRING },
    { indexes: [{ name: 'one_name', unique: true, fields: ['name'] }] });
  const Block = db.define('s_block', { tons: { type: DataTypes.DECIMAL(7, 2), defaultValue: 1.5 }, rock: DataTypes.ENUM('slate', 'flint') });
  Pit.hasMany(Block, { foreignKey: 'pit', onDelete: 'RESTRICT' });
  const definitions = () => Promise.all(['s_pits', 's_blocks'].map((name) => db.query(`SHOW CREATE TABLE ${name}`, { type: 'SELECT' })));
  await db.sync();
  const created = await definitions();
  await db.sync({ alter: true });
  assert.deepEqual(await definitions(), created);
  const pit = await Pit.create({ name: 'Caen' });
  assert.deepEqual((await Block.bulkCreate([{ pit: pit.id }, { pit: pit.id }])).map((block) => block.id), [1, 2]);
  assert.deepEqual([(await Block.upsert({ id: 2, tons: 4 }))[1], (await Block.upsert({ id: 3, tons: 4 }))[1]], [false, true]);
  await assert.rejects(Pit.create({ name: 'caen' }), (error) => error.fields.one_name === 'caen');
  await assert.rejects(db.transaction(async (transaction) => {
    await Block.destroy({ where: { id: 1 }, transaction });
    await pit.destroy({ transaction });
  }), (error) => error instanceof ForeignKeyConstraintError && error.fields[0] === 'pit');
  const [found] = await Pit.findAll({ include: Block, limit: 1, order: [[Block, 'id']] });
  assert.deepEqual(found.s_blocks.map((block) => block.tons), ['1.50', '4.00']);
});

test('TypeORM', async (t) => {
  const id = { type: 'int', primary: true, generated: true };
  const open = (columns) => new DataSource({
    ...server, username: user, type: 'mysql', extra: login,
    entities: [
      new EntitySchema({ name: 't_pit', columns: { id, name: { type: 'varchar', length: 40, unique: true, comment: 'On the map' } } }),
      new EntitySchema({
        name: 't_block',
        columns: {
          id,
          tons: { type: 'decimal', precision: 7, scale: 2, default: '1.50' },
          changed: { type: 'datetime', precision: 6, updateDate: true },
          ...columns,
        },
        relations: { pit: { type: 'many-to-one', target: 't_pit', onDelete: 'CASCADE' } },
      }),
    ],
  }).initialize();
  const first = await open({});
  await first.synchronize();
  await first.destroy();
  const db = await open({
    rock: { type: 'enum', enum: ['slate', 'flint'], default: 'slate' },
    sound: { type: 'boolean', default: true },
    kilos: { type: 'int', asExpression: 'tons * 1000', generatedType: 'VIRTUAL', nullable: true, insert: false },
  });
  t.after(() => db.destroy());
  await db.synchronize();
  assert.deepEqual((await db.driver.createSchemaBuilder().log()).upQueries, []);
  await db.transaction(async (tx) => tx.save('t_block', { pit: await tx.save('t_pit', { name: 'Caen' }) }));
  const [block] = await db.manager.find('t_block', { relations: { pit: true }, take: 1 });
  assert.deepEqual([block.pit.name, block.kilos, block.rock, block.sound], ['Caen', 1500, 'slate', true]);
});
