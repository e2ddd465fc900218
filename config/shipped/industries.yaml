# The seats that join a council's five at its largest size. `names` are what people call the industry.
general:
  names: [通用]
  seats: [creative, client, finance, growth]
ecommerce:
  names: [e-commerce, e commerce, online shop, online store, 电商, 電商, 电子商务, 跨境电商]
  seats: [client, finance, growth, supply_chain, marketplace]
saas:
  names: [software as a service, 软件服务, 软件订阅]
  seats: [client, finance, growth, retention, platform]
restaurant:
  names: [restaurants, restaurant chain, 餐饮, 餐飲, 连锁餐饮, 餐饮连锁, 餐厅]
  seats: [creative, client, finance, store_operations, sites]
agency:
  names: [ad agency, marketing agency, 广告公司, 代理公司, 营销公司, 代运营]
  seats: [creative, client, finance, accounts, resourcing]
